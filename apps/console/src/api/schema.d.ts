// Made by scripts/generate-api-types.js: do not edit.
// oxlint-disable max-lines -- as long as the API is
export interface paths {
  '/api/v1/session': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    /**
     * Who is signed in
     * @description Needs the `read` permission.
     */
    get: operations['get_session'];
    put?: never;
    /** Sign in */
    post: operations['sign_in'];
    /**
     * Sign out
     * @description Needs the `own-account` permission.
     */
    delete: operations['sign_out'];
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/api/v1/account': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    get?: never;
    put?: never;
    post?: never;
    delete?: never;
    options?: never;
    head?: never;
    /**
     * Change your name
     * @description Needs the `own-account` permission.
     */
    patch: operations['update_account'];
    trace?: never;
  };
  '/api/v1/account/password': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    get?: never;
    /**
     * Change your password, and end your other sessions
     * @description Needs the `own-account` permission.
     */
    put: operations['change_password'];
    post?: never;
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/api/v1/password-resets': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    get?: never;
    put?: never;
    /** Ask for a reset link by e-mail */
    post: operations['request_password_reset'];
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/api/v1/password-resets/preview': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    get?: never;
    put?: never;
    /** See whether a reset link still works */
    post: operations['preview_password_reset'];
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/api/v1/password-resets/confirm': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    get?: never;
    put?: never;
    /** Set a new password with a reset link, and sign in if you are a member */
    post: operations['reset_password'];
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/api/v1/members': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    /**
     * List all members
     * @description Needs the `read` permission.
     */
    get: operations['list_members'];
    put?: never;
    post?: never;
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/api/v1/members/{id}': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    get?: never;
    put?: never;
    post?: never;
    /**
     * Remove a member, and revoke their keys and connections
     * @description Needs the `manage-access` permission.
     */
    delete: operations['remove_member'];
    options?: never;
    head?: never;
    /**
     * Change a member's role
     * @description Needs the `manage-access` permission.
     */
    patch: operations['change_member_role'];
    trace?: never;
  };
  '/api/v1/invitations': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    /**
     * List open invitations
     * @description Needs the `read` permission.
     */
    get: operations['list_invitations'];
    put?: never;
    /**
     * Invite a person by e-mail
     * @description Needs the `manage-access` permission.
     */
    post: operations['invite_member'];
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/api/v1/invitations/{id}': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    get?: never;
    put?: never;
    post?: never;
    /**
     * Withdraw an invitation
     * @description Needs the `manage-access` permission.
     */
    delete: operations['withdraw_invitation'];
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/api/v1/invitations/preview': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    get?: never;
    put?: never;
    /** See what an invitation's link offers */
    post: operations['preview_invitation'];
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/api/v1/invitations/accept': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    get?: never;
    put?: never;
    /** Join an organization, and sign in */
    post: operations['accept_invitation'];
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/api/v1/sign-in-methods': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    /** See how to sign in */
    get: operations['get_sign_in_methods'];
    put?: never;
    post?: never;
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/api/v1/sso/sign-in': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    get?: never;
    put?: never;
    /** Begin to sign in through the identity provider */
    post: operations['begin_sso_sign_in'];
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/api/v1/sso/confirm': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    get?: never;
    put?: never;
    /**
     * Begin to sign in again, in place of giving a password
     * @description Needs the `own-account` permission.
     */
    post: operations['begin_sso_confirm'];
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/api/v1/sso/callback': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    /** Where the identity provider sends the browser back to */
    get: operations['finish_sso'];
    put?: never;
    post?: never;
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/api/v1/apps/{id}/env-file/preview': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    get?: never;
    put?: never;
    /**
     * See what a .env file would change
     * @description Needs the `manage-access` permission.
     */
    post: operations['preview_env_file'];
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/api/v1/apps/{id}/env-file': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    get?: never;
    put?: never;
    /**
     * Set what differs in a .env file, as one change
     * @description Needs the `manage-access` permission.
     */
    post: operations['import_env_file'];
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/api/v1/projects': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    /**
     * List projects
     * @description Needs the `read` permission.
     */
    get: operations['list_projects'];
    put?: never;
    /**
     * Create a project
     * @description Needs the `configure` permission.
     */
    post: operations['create_project'];
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/api/v1/projects/{id}': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    /**
     * Get a project, with its environments
     * @description Needs the `read` permission.
     */
    get: operations['get_project'];
    put?: never;
    post?: never;
    /**
     * Delete a project that has no environment
     * @description Needs the `configure` permission.
     */
    delete: operations['delete_project'];
    options?: never;
    head?: never;
    /**
     * Rename a project
     * @description Needs the `configure` permission.
     */
    patch: operations['update_project'];
    trace?: never;
  };
  '/api/v1/projects/{id}/environments': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    get?: never;
    put?: never;
    /**
     * Create an environment
     * @description Needs the `configure` permission.
     */
    post: operations['create_environment'];
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/api/v1/environments/{id}': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    /**
     * Get an environment
     * @description Needs the `read` permission.
     */
    get: operations['get_environment'];
    put?: never;
    post?: never;
    /**
     * Delete an empty environment
     * @description Needs the `configure` permission.
     */
    delete: operations['delete_environment'];
    options?: never;
    head?: never;
    /**
     * Change an environment's name or settings
     * @description Needs the `configure` permission.
     */
    patch: operations['update_environment'];
    trace?: never;
  };
  '/api/v1/apps': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    /**
     * List apps
     * @description Needs the `read` permission.
     */
    get: operations['list_apps'];
    put?: never;
    /**
     * Add an app, or adopt a workload as one
     * @description Needs the `configure` permission.
     */
    post: operations['create_app'];
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/api/v1/apps/{id}': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    /**
     * Get an app
     * @description Needs the `read` permission.
     */
    get: operations['get_app'];
    put?: never;
    post?: never;
    /**
     * Delete an app and its secrets. An adopted workload keeps running
     * @description Needs the `configure` permission.
     */
    delete: operations['delete_app'];
    options?: never;
    head?: never;
    /**
     * Change an app's name, domains, dependencies, billing, or runtime (from its next job)
     * @description Needs the `configure` permission.
     */
    patch: operations['update_app'];
    trace?: never;
  };
  '/api/v1/adoption-rules': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    /**
     * List adoption rules
     * @description Needs the `read` permission.
     */
    get: operations['list_adoption_rules'];
    put?: never;
    post?: never;
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/api/v1/environments/{id}/adoption-rules': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    /**
     * List an environment's adoption rules
     * @description Needs the `read` permission.
     */
    get: operations['list_environment_adoption_rules'];
    put?: never;
    /**
     * Adopt a namespace's workloads, now and later
     * @description Needs the `configure` permission.
     */
    post: operations['create_adoption_rule'];
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/api/v1/adoption-rules/{id}': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    /**
     * Get an adoption rule
     * @description Needs the `read` permission.
     */
    get: operations['get_adoption_rule'];
    put?: never;
    post?: never;
    /**
     * Delete an adoption rule. Its apps stay
     * @description Needs the `configure` permission.
     */
    delete: operations['delete_adoption_rule'];
    options?: never;
    head?: never;
    /**
     * Change an adoption rule's settings or exceptions
     * @description Needs the `configure` permission.
     */
    patch: operations['update_adoption_rule'];
    trace?: never;
  };
  '/api/v1/overrides': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    /**
     * List Belay's changes that the next upgrade or sync would undo
     * @description Needs the `read` permission.
     */
    get: operations['list_overrides'];
    put?: never;
    post?: never;
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/api/v1/paused-syncs': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    /**
     * List the syncs of Argo CD and Flux that Belay has paused
     * @description Needs the `read` permission.
     */
    get: operations['list_paused_syncs'];
    put?: never;
    post?: never;
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/api/v1/apps/{id}/resume-sync': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    get?: never;
    put?: never;
    /**
     * Resume the sync that Belay has paused for an app
     * @description Needs the `configure` permission.
     */
    post: operations['resume_sync'];
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/api/v1/clusters': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    /**
     * List the clusters that Belay can reach
     * @description Needs the `configure` permission.
     */
    get: operations['list_clusters'];
    put?: never;
    post?: never;
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/api/v1/workloads': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    /**
     * List a namespace's workloads
     * @description Needs the `configure` permission.
     */
    get: operations['list_workloads'];
    put?: never;
    post?: never;
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/api/v1/apps/{id}/actions': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    get?: never;
    put?: never;
    /**
     * Deploy, roll back, restart, stop, start, restore, scale or resize an app
     * @description Needs the `operate` permission.
     */
    post: operations['act_on_app'];
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/api/v1/apps/{id}/rollback': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    /**
     * Get the version that a rollback would return to
     * @description Needs the `read` permission.
     */
    get: operations['get_rollback'];
    put?: never;
    post?: never;
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/api/v1/apps/{id}/deployments': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    /**
     * List an app's jobs
     * @description Needs the `read` permission.
     */
    get: operations['list_app_deployments'];
    put?: never;
    post?: never;
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/api/v1/deployments': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    /**
     * List all apps' jobs
     * @description Needs the `read` permission.
     */
    get: operations['list_deployments'];
    put?: never;
    post?: never;
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/api/v1/deployments/{id}': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    /**
     * Get a job
     * @description Needs the `read` permission.
     */
    get: operations['get_deployment'];
    put?: never;
    post?: never;
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/api/v1/deployments/{id}/cancel': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    get?: never;
    put?: never;
    /**
     * Cancel a job, and put back what ran
     * @description Needs the `deploy` permission.
     */
    post: operations['cancel_deployment'];
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/api/v1/apps/{id}/build': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    /**
     * Get the names of an app's build arguments, and whether it has git credentials
     * @description Needs the `read` permission.
     */
    get: operations['get_build'];
    put?: never;
    post?: never;
    delete?: never;
    options?: never;
    head?: never;
    /**
     * Set and remove secret build arguments, for the next deploy
     * @description Needs the `configure` permission.
     */
    patch: operations['set_build_arguments'];
    trace?: never;
  };
  '/api/v1/plans': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    /**
     * List plans
     * @description Needs the `read` permission.
     */
    get: operations['list_plans'];
    put?: never;
    post?: never;
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/api/v1/plans/{id}': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    /**
     * Get a plan. Seeing the values that an open one proposes goes on the record
     * @description Needs the `read` permission.
     */
    get: operations['get_plan'];
    put?: never;
    post?: never;
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/api/v1/plans/{id}/apply': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    get?: never;
    put?: never;
    /**
     * Apply a plan: its steps run in order
     * @description Needs the `manage-access` permission.
     */
    post: operations['apply_plan'];
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/api/v1/plans/{id}/dismiss': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    get?: never;
    put?: never;
    /**
     * Dismiss a plan
     * @description Needs the `manage-access` permission.
     */
    post: operations['dismiss_plan'];
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/api/v1/apps/{id}/preview-settings': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    /**
     * Get an app's preview settings, without values
     * @description Needs the `read` permission.
     */
    get: operations['get_preview_settings'];
    put?: never;
    post?: never;
    delete?: never;
    options?: never;
    head?: never;
    /**
     * Turn previews on or off, and set their limits and variables
     * @description Needs the `configure` permission.
     */
    patch: operations['configure_previews'];
    trace?: never;
  };
  '/api/v1/apps/{id}/previews': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    /**
     * List an app's previews
     * @description Needs the `read` permission.
     */
    get: operations['list_previews'];
    put?: never;
    /**
     * Run another version beside an app
     * @description Needs the `deploy` permission.
     */
    post: operations['create_preview'];
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/api/v1/previews/{id}/extend': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    get?: never;
    put?: never;
    /**
     * Put off a preview's expiry
     * @description Needs the `deploy` permission.
     */
    post: operations['extend_preview'];
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/api/v1/previews/{id}/redeploy': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    get?: never;
    put?: never;
    /**
     * Deploy a version to a preview
     * @description Needs the `deploy` permission.
     */
    post: operations['redeploy_preview'];
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/api/v1/previews/{id}': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    get?: never;
    put?: never;
    post?: never;
    /**
     * Delete a preview, and all that it made
     * @description Needs the `deploy` permission.
     */
    delete: operations['delete_preview'];
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/api/v1/apps/{id}/undo': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    get?: never;
    put?: never;
    /**
     * Undo an agent's env changes, deploys, stops, starts and repairs of an app since a time
     * @description Needs the `configure` permission.
     */
    post: operations['undo_agent_changes'];
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/api/v1/apps/{id}/env': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    /**
     * List an app's env vars, without values
     * @description Needs the `read` permission.
     */
    get: operations['list_env_vars'];
    put?: never;
    post?: never;
    delete?: never;
    options?: never;
    head?: never;
    /**
     * Set and remove env vars, as one change
     * @description Needs the `env` permission.
     */
    patch: operations['set_env_vars'];
    trace?: never;
  };
  '/api/v1/apps/{id}/env/changes': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    /**
     * List recent env changes
     * @description Needs the `read` permission.
     */
    get: operations['list_env_changes'];
    put?: never;
    post?: never;
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/api/v1/apps/{id}/env/changes/{envVersion}/undo': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    get?: never;
    put?: never;
    /**
     * Undo an env change
     * @description Needs the `configure` permission.
     */
    post: operations['undo_env_change'];
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/api/v1/apps/{id}/env/{name}': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    get?: never;
    put?: never;
    post?: never;
    delete?: never;
    options?: never;
    head?: never;
    /**
     * Mark a variable plain, or lock its name against agents
     * @description Needs the `configure` permission.
     */
    patch: operations['mark_env_var'];
    trace?: never;
  };
  '/api/v1/apps/{id}/env/{name}/reveal': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    get?: never;
    put?: never;
    /**
     * Reveal a variable's value, on the record
     * @description Needs the `manage-access` permission.
     */
    post: operations['reveal_env_var'];
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/api/v1/apps/{id}/databases/{name}': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    get?: never;
    /**
     * Attach a database: a name, and the variables that it brings
     * @description Needs the `configure` permission.
     */
    put: operations['attach_database'];
    post?: never;
    /**
     * Detach a database, and remove its variables
     * @description Needs the `configure` permission.
     */
    delete: operations['detach_database'];
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/api/v1/apps/{id}/logs': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    /**
     * Read an app's logs, masked
     * @description Needs the `read` permission.
     */
    get: operations['get_app_logs'];
    put?: never;
    post?: never;
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/api/v1/deployments/{id}/logs': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    /**
     * Read a job's logs, masked
     * @description Needs the `read` permission.
     */
    get: operations['get_deployment_logs'];
    put?: never;
    post?: never;
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/api/v1/apps/{id}/diagnosis': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    /**
     * Find out why an app is not working
     * @description Needs the `read` permission.
     */
    get: operations['diagnose_app'];
    put?: never;
    post?: never;
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/api/v1/apps/{id}/description': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    /**
     * Show how an app runs: instances, containers, Services and config
     * @description Needs the `read` permission.
     */
    get: operations['describe_app'];
    put?: never;
    post?: never;
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/api/v1/changes': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    /**
     * List what changed in all apps, through Belay or outside it
     * @description Needs the `read` permission.
     */
    get: operations['list_changes'];
    put?: never;
    post?: never;
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/api/v1/apps/{id}/changes': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    /**
     * List an app's changes
     * @description Needs the `read` permission.
     */
    get: operations['list_app_changes'];
    put?: never;
    post?: never;
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/api/v1/connections': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    /**
     * List connections
     * @description Needs the `read` permission.
     */
    get: operations['list_connections'];
    put?: never;
    /**
     * Connect an agent
     * @description Needs the `manage-access` permission.
     */
    post: operations['create_connection'];
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/api/v1/connections/{id}': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    /**
     * Get a connection
     * @description Needs the `read` permission.
     */
    get: operations['get_connection'];
    put?: never;
    post?: never;
    delete?: never;
    options?: never;
    head?: never;
    /**
     * Change a connection's name, role, grant or limits
     * @description Needs the `manage-access` permission.
     */
    patch: operations['update_connection'];
    trace?: never;
  };
  '/api/v1/connections/{id}/suspend': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    get?: never;
    put?: never;
    /**
     * Suspend a connection
     * @description Needs the `manage-access` permission.
     */
    post: operations['suspend_connection'];
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/api/v1/connections/{id}/resume': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    get?: never;
    put?: never;
    /**
     * Resume a suspended connection
     * @description Needs the `manage-access` permission.
     */
    post: operations['resume_connection'];
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/api/v1/connections/{id}/revoke': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    get?: never;
    put?: never;
    /**
     * Revoke a connection, for good
     * @description Needs the `manage-access` permission.
     */
    post: operations['revoke_connection'];
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/api/v1/connections/{id}/lift-freeze': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    get?: never;
    put?: never;
    /**
     * Lift a freeze, with your password or a new sign-in
     * @description Needs the `manage-access` permission.
     */
    post: operations['lift_freeze'];
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/api/v1/agents/status': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    /**
     * Say whether all agents are paused
     * @description Needs the `read` permission.
     */
    get: operations['get_agents_status'];
    put?: never;
    post?: never;
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/api/v1/agents/pause': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    get?: never;
    put?: never;
    /**
     * Refuse every agent's changes
     * @description Needs the `configure` permission.
     */
    post: operations['pause_agents'];
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/api/v1/agents/resume': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    get?: never;
    put?: never;
    /**
     * Let agents make changes again, with your password or a new sign-in
     * @description Needs the `manage-access` permission.
     */
    post: operations['resume_agents'];
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/api/v1/consents/{uid}': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    /**
     * See what an OAuth client asks for
     * @description Needs the `own-account` permission.
     */
    get: operations['get_consent'];
    put?: never;
    /**
     * Let an OAuth client in, as a new connection
     * @description Needs the `manage-access` permission.
     */
    post: operations['give_consent'];
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/api/v1/consents/{uid}/deny': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    get?: never;
    put?: never;
    /**
     * Turn an OAuth client away
     * @description Needs the `own-account` permission.
     */
    post: operations['deny_consent'];
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/api/v1/connections/{id}/keys': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    /**
     * List a connection's keys
     * @description Needs the `read` permission.
     */
    get: operations['list_agent_keys'];
    put?: never;
    /**
     * Add a key to a connection
     * @description Needs the `manage-access` permission.
     */
    post: operations['create_agent_key'];
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/api/v1/connections/{id}/keys/{keyId}': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    get?: never;
    put?: never;
    post?: never;
    /**
     * Revoke a connection's key
     * @description Needs the `manage-access` permission.
     */
    delete: operations['revoke_agent_key'];
    options?: never;
    head?: never;
    /**
     * Disable, enable or revoke a connection's key
     * @description Needs the `manage-access` permission.
     */
    patch: operations['update_agent_key'];
    trace?: never;
  };
  '/api/v1/personal-keys': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    /**
     * List your keys
     * @description Needs the `own-account` permission.
     */
    get: operations['list_personal_keys'];
    put?: never;
    /**
     * Make a key for scripts
     * @description Needs the `own-account` permission.
     */
    post: operations['create_personal_key'];
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/api/v1/personal-keys/{id}': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    get?: never;
    put?: never;
    post?: never;
    /**
     * Revoke one of your keys
     * @description Needs the `own-account` permission.
     */
    delete: operations['revoke_personal_key'];
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/api/v1/audit': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    /**
     * List audit rows
     * @description Needs the `read` permission.
     */
    get: operations['list_audit'];
    put?: never;
    post?: never;
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/api/v1/audit/calls-by-hour': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    /**
     * Count agents' calls in each of the last 24 hours
     * @description Needs the `read` permission.
     */
    get: operations['count_calls'];
    put?: never;
    post?: never;
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/api/v1/audit/export': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    /**
     * Download audit rows as JSON Lines or CSV
     * @description Needs the `read` permission.
     */
    get: operations['export_audit'];
    put?: never;
    post?: never;
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/api/v1/audit/verify': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    get?: never;
    put?: never;
    /**
     * Check the audit log's hash chain
     * @description Needs the `read` permission.
     */
    post: operations['verify_audit'];
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/api/v1/names': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    /**
     * Look up the names of ids of any kind, deleted apps too
     * @description Needs the `read` permission.
     */
    get: operations['list_names'];
    put?: never;
    post?: never;
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/api/v1/channels': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    /**
     * List notification channels
     * @description Needs the `read` permission.
     */
    get: operations['list_channels'];
    put?: never;
    /**
     * Add a notification channel
     * @description Needs the `configure` permission.
     */
    post: operations['create_channel'];
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/api/v1/channels/{id}': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    get?: never;
    put?: never;
    post?: never;
    /**
     * Delete a channel
     * @description Needs the `configure` permission.
     */
    delete: operations['delete_channel'];
    options?: never;
    head?: never;
    /**
     * Change a channel's name, subscriptions, recipients or secrets
     * @description Needs the `configure` permission.
     */
    patch: operations['update_channel'];
    trace?: never;
  };
  '/api/v1/channels/{id}/test': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    get?: never;
    put?: never;
    /**
     * Send a test through a channel
     * @description Needs the `configure` permission.
     */
    post: operations['test_channel'];
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/api/v1/deliveries': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    /**
     * List messages, sent and unsent
     * @description Needs the `read` permission.
     */
    get: operations['list_deliveries'];
    put?: never;
    post?: never;
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/api/v1/models': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    /**
     * List models
     * @description Needs the `read` permission.
     */
    get: operations['list_models'];
    put?: never;
    /**
     * Register a model of an OpenAI-compatible upstream
     * @description Needs the `configure` permission.
     */
    post: operations['create_model'];
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/api/v1/models/spend': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    /**
     * List token spend by connection and model
     * @description Needs the `read` permission.
     */
    get: operations['list_model_spend'];
    put?: never;
    post?: never;
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/api/v1/models/{id}': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    get?: never;
    put?: never;
    post?: never;
    /**
     * Delete a model and its secret
     * @description Needs the `configure` permission.
     */
    delete: operations['delete_model'];
    options?: never;
    head?: never;
    /**
     * Change a model's name, upstream or secret
     * @description Needs the `configure` permission.
     */
    patch: operations['update_model'];
    trace?: never;
  };
  '/api/v1/apps/{id}/billing/quote': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    get?: never;
    put?: never;
    /**
     * See what a change of an app's billing would charge. It changes nothing
     * @description Needs the `billing` permission.
     */
    post: operations['quote_billing'];
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/api/v1/wallet': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    /**
     * Get the wallet's balances, and what is unpaid
     * @description Needs the `billing` permission.
     */
    get: operations['get_wallet'];
    put?: never;
    post?: never;
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/api/v1/wallet/ledger': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    /**
     * List top-ups and charges
     * @description Needs the `billing` permission.
     */
    get: operations['list_ledger'];
    put?: never;
    post?: never;
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/api/v1/wallet/top-ups': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    get?: never;
    put?: never;
    /**
     * Top the wallet up, once for each reference
     * @description Needs the `billing` permission.
     */
    post: operations['top_up_wallet'];
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/api/v1/apps/{id}/checks': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    /**
     * List all of an app's checks
     * @description Needs the `read` permission.
     */
    get: operations['list_checks'];
    put?: never;
    /**
     * Add an uptime check or a Prometheus threshold
     * @description Needs the `configure` permission.
     */
    post: operations['create_check'];
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/api/v1/checks/{id}': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    /**
     * Get a check, with its last reading
     * @description Needs the `read` permission.
     */
    get: operations['get_check'];
    put?: never;
    post?: never;
    /**
     * Delete a check, and close its incident
     * @description Needs the `configure` permission.
     */
    delete: operations['delete_check'];
    options?: never;
    head?: never;
    /**
     * Change a check
     * @description Needs the `configure` permission.
     */
    patch: operations['update_check'];
    trace?: never;
  };
  '/api/v1/incidents': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    /**
     * List incidents
     * @description Needs the `read` permission.
     */
    get: operations['list_incidents'];
    put?: never;
    post?: never;
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/api/v1/incidents/{id}': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    /**
     * Get an incident
     * @description Needs the `read` permission.
     */
    get: operations['get_incident'];
    put?: never;
    post?: never;
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/api/v1/incidents/{id}/timeline': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    /**
     * Get all that happened in an incident, in order
     * @description Needs the `read` permission.
     */
    get: operations['get_incident_timeline'];
    put?: never;
    post?: never;
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/api/v1/incidents/{id}/markdown': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    /**
     * Get an incident and its timeline as Markdown
     * @description Needs the `read` permission.
     */
    get: operations['get_incident_markdown'];
    put?: never;
    post?: never;
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/api/v1/incidents/{id}/acknowledge': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    get?: never;
    put?: never;
    /**
     * Say that you have taken an incident
     * @description Needs the `configure` permission.
     */
    post: operations['acknowledge_incident'];
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/api/v1/incidents/{id}/answer': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    get?: never;
    put?: never;
    /**
     * Answer the agents that work on an incident
     * @description Needs the `configure` permission.
     */
    post: operations['answer_incident'];
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/api/v1/incidents/{id}/close': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    get?: never;
    put?: never;
    /**
     * Close an incident, and resolve its page
     * @description Needs the `configure` permission.
     */
    post: operations['close_incident'];
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/api/v1/alert-sources': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    /**
     * List alert sources
     * @description Needs the `read` permission.
     */
    get: operations['list_alert_sources'];
    put?: never;
    /**
     * Add an alert source, and get its key
     * @description Needs the `configure` permission.
     */
    post: operations['create_alert_source'];
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/api/v1/alert-sources/{id}': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    get?: never;
    put?: never;
    post?: never;
    /**
     * Delete an alert source. Its open incidents expire
     * @description Needs the `configure` permission.
     */
    delete: operations['delete_alert_source'];
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/api/v1/unmatched-alerts': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    /**
     * List the last day's alerts that match no app, or several
     * @description Needs the `read` permission.
     */
    get: operations['list_unmatched_alerts'];
    put?: never;
    post?: never;
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/api/v1/environments/{id}/metrics': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    /**
     * Get an environment's Prometheus and its named queries
     * @description Needs the `read` permission.
     */
    get: operations['get_metrics'];
    /**
     * Set an environment's Prometheus and its named queries
     * @description Needs the `configure` permission.
     */
    put: operations['set_metrics'];
    post?: never;
    /**
     * Forget an environment's Prometheus
     * @description Needs the `configure` permission.
     */
    delete: operations['delete_metrics'];
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/api/v1/apps/{id}/metrics': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    /**
     * Get short series of an app's metrics
     * @description Needs the `read` permission.
     */
    get: operations['get_app_metrics'];
    put?: never;
    post?: never;
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/api/v1/alerts': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    get?: never;
    put?: never;
    /**
     * Take Alertmanager's or Grafana's webhook
     * @description Needs an alert source's key. After a 5xx, send the same again.
     */
    post: operations['receive_alerts'];
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
}
export type webhooks = Record<string, never>;
export interface components {
  schemas: {
    Session: {
      user: {
        id: string;
        email: string;
        name: string;
        /** @description They sign in through the provider, and have no password */
        singleSignOn: boolean;
      };
      organizations: {
        id: string;
        name: string;
        /** @enum {string} */
        role: 'owner' | 'admin' | 'restricted';
      }[];
    };
    Problem: {
      type: string;
      title: string;
      status: number;
      detail: string;
      reason: string;
      /** @enum {string} */
      retry: 'never' | 'later';
      retryAfterSeconds?: number;
      names?: string[];
      fields?: {
        path: string;
        message: string;
      }[];
      next?: components['schemas']['NextCall'];
      auditId?: string;
    };
    NextCall: {
      tool: string;
      arguments: {
        [key: string]: unknown;
      };
    };
    Member: {
      id: string;
      email: string;
      name: string;
      /** @enum {string} */
      role: 'owner' | 'admin' | 'restricted';
      /** Format: date-time */
      joinedAt: string;
      singleSignOn?: {
        /**
         * Format: date-time
         * @description When the provider last vouched for them
         */
        checkedAt: string;
        /** @description False if Belay has no refresh token to ask the provider with */
        hourly: boolean;
        /**
         * @description Set until they sign in again
         * @enum {string|null}
         */
        suspension: 'refused' | 'no-group' | 'lapsed' | null;
      };
      /** @description If so, it can be changed only at the provider */
      roleFromGroups?: boolean;
    };
    Invitation: {
      id: string;
      email: string;
      /** @enum {string} */
      role: 'owner' | 'admin' | 'restricted';
      /** Format: date-time */
      expiresAt: string;
      /** Format: date-time */
      createdAt: string;
    };
    InvitationOffer: {
      organization: string;
      email: string;
      /** @enum {string} */
      role: 'owner' | 'admin' | 'restricted';
      hasAccount: boolean;
      /** @description If not, it is accepted by `POST /sso/sign-in` */
      takesPassword: boolean;
    };
    SignInMethods: {
      singleSignOn: boolean;
      passwords: boolean;
      /**
       * @description Belay has no mail server to send a reset link
       * @enum {boolean}
       */
      noMail?: true;
      /** @description In words, if the outcome is a failure */
      failure?: string;
    };
    EnvPreview: {
      variables: {
        name: string;
        line: number;
        /** @enum {string} */
        difference: 'added' | 'changed' | 'unchanged';
      }[];
      /** @description Each keeps the file from being saved. Line 0 is the whole file */
      problems: {
        line: number;
        message: string;
      }[];
      /** @description What is saved, and may not be what was meant */
      warnings: {
        line: number;
        message: string;
      }[];
    };
    EnvAnswer: {
      repeat: boolean;
      acceptedAgainInSeconds?: number;
      /** @enum {string} */
      state: 'not_deployed' | 'running' | 'stopped' | 'expired' | 'unpaid' | 'deleting';
      warning?: string;
      changesLeft?: number;
      set: string[];
      removed: string[];
      notSet: string[];
      envVersion: number;
      /** @enum {string} */
      applies: 'now' | 'next-start' | 'first-deploy';
      job?: components['schemas']['JobBrief'];
    };
    JobBrief: {
      id: string;
      /** @enum {string} */
      kind:
        | 'restart'
        | 'stop'
        | 'start'
        | 'env'
        | 'deploy'
        | 'rollback'
        | 'restore'
        | 'scale'
        | 'resize'
        | 'undo'
        | 'delete';
      /** @enum {string} */
      status: 'queued' | 'running' | 'succeeded' | 'failed' | 'reverted' | 'cancelled';
    };
    Project: {
      id: string;
      name: string;
      environments: components['schemas']['Environment'][];
      /** Format: date-time */
      createdAt: string;
    };
    Environment: {
      id: string;
      projectId: string;
      name: string;
      protected: boolean;
      healthIncidents: boolean;
      openPlans: number;
      /** Format: date-time */
      createdAt: string;
    };
    ListedApp: {
      id: string;
      name: string;
      path: string;
      projectId: string;
      environmentId: string;
      /** @enum {string} */
      state: 'not_deployed' | 'running' | 'stopped' | 'expired' | 'unpaid' | 'deleting';
      held: boolean;
      protected: boolean;
      /** @enum {string} */
      health: 'healthy' | 'degraded' | 'down' | 'unknown';
      /** @enum {boolean} */
      gone?: true;
      /** @enum {boolean} */
      readOnly?: true;
      version: string | null;
      artifact: string | null;
      preview: {
        parentId: string;
        /** Format: date-time */
        expiresAt: string;
        address: string | null;
      } | null;
      envVersion: number;
      hasEnv: boolean;
      domains: string[];
      job: components['schemas']['Job'] | null;
      billing?: components['schemas']['Billing'];
      runtime:
        | {
            /** @enum {string} */
            kind: 'process';
            command: string[];
            cwd?: string;
            port?: number;
            /** Format: starts_with */
            healthPath?: string;
            /** @description The Host header of the health check. Default: localhost and the port */
            healthHost?: string;
            /** @description How long the health check waits for an answer. Default: 5 */
            healthTimeoutSeconds?: number;
            /** @description Credentials in an https address are taken out of it, and sealed */
            repository?: string;
            build?: string[];
            /** @default 3 */
            settleSeconds: number;
            /** @default 300 */
            deadlineSeconds: number;
            /**
             * @description How long the app must be healthy before its spec counts as good
             * @default 60
             */
            provenSeconds: number;
            /**
             * @description How long a job goes on watching the app's checks and alerts after its rollout
             * @default 0
             */
            watchSeconds: number;
          }
        | {
            /** @enum {string} */
            kind: 'kubernetes';
            /** @description Default: the default cluster */
            cluster?: string;
            namespace: string;
            workload: string;
            /** @description Default: the annotated default, else the first */
            container?: string;
            /** @description Act even where a controller may undo it */
            allowManaged?: boolean;
            /**
             * @description What a job does if Argo CD or Flux would undo it. Default: refuse
             * @enum {string}
             */
            gitops?: 'refuse' | 'pause';
            /** @description How far an agent may scale and resize. Where one is missing: half, or twice, what a person or the manifest last set */
            bounds?: {
              minReplicas?: number;
              maxReplicas?: number;
              maxCpu?: string;
              maxMemory?: string;
            };
            /** @description An agent may restore a spec from before an image or a migration that has run */
            allowPastMigrations?: boolean;
            /** @default 3 */
            settleSeconds: number;
            /** @default 300 */
            deadlineSeconds: number;
            /**
             * @description How long the app must be healthy before its spec counts as good
             * @default 60
             */
            provenSeconds: number;
            /**
             * @description How long a job goes on watching the app's checks and alerts after its rollout
             * @default 0
             */
            watchSeconds: number;
            /**
             * @description In place of `settleSeconds`, if a container has no readiness probe. If only that is given, this is the same
             * @default 30
             */
            unprobedSettleSeconds: number;
          };
      outdated?: {
        command: string[];
        settings: string[];
      };
      dependsOn: string[];
      unfitFor?: (
        'restart' | 'stop' | 'start' | 'deploy' | 'rollback' | 'restore' | 'scale' | 'resize'
      )[];
      /** Format: date-time */
      createdAt: string;
      lastExtension?: {
        actor:
          | {
              /** @enum {string} */
              type: 'agent';
              agent: string;
              connection: {
                id: string;
                name: string;
              };
            }
          | {
              /** @enum {string} */
              type: 'member';
              id: string;
              name: string;
            }
          | {
              /** @enum {string} */
              type: 'system';
            }
          | {
              /** @enum {string} */
              type: 'external';
            };
        /** Format: date-time */
        at: string;
        note: string | null;
      };
      /**
       * @description With `troubled`: that of its first finding
       * @enum {string}
       */
      cause?:
        | 'crash-loop'
        | 'out-of-memory'
        | 'cannot-start'
        | 'image-pull'
        | 'health-check'
        | 'init-container'
        | 'missing-config'
        | 'unschedulable'
        | 'checkout-failed'
        | 'build-failed'
        | 'deadline'
        | 'runtime-error'
        | 'volume'
        | 'quota'
        | 'pods-refused'
        | 'evicted'
        | 'node-down'
        | 'failing-check'
        | 'firing-alert'
        | 'run-failed'
        | 'port-taken'
        | 'stopped'
        | 'no-endpoints'
        | 'wrong-port'
        | 'broken-route'
        | 'network-policy'
        | 'error-logs'
        | 'odd-instance'
        | 'stale-config'
        | 'scaled-down'
        | 'autoscaler-at-max'
        | 'dependency-down'
        | 'dependency-changed';
    };
    Job: {
      id: string;
      /** @enum {string} */
      kind:
        | 'restart'
        | 'stop'
        | 'start'
        | 'env'
        | 'deploy'
        | 'rollback'
        | 'restore'
        | 'scale'
        | 'resize'
        | 'undo'
        | 'delete';
      /** @enum {string} */
      status: 'queued' | 'running' | 'succeeded' | 'failed' | 'reverted' | 'cancelled';
      appId: string;
      actor: components['schemas']['Actor'];
      approval: components['schemas']['Approval'] | null;
      /** @enum {boolean} */
      hold?: true;
      version: string | null;
      steps: {
        /** @enum {string} */
        name: 'queued' | 'building' | 'applying' | 'verifying' | 'watching' | 'reverting';
        /** Format: date-time */
        startedAt: string;
        /** Format: date-time */
        endedAt: string | null;
      }[];
      summary: string | null;
      cause: components['schemas']['Cause'] | null;
      envVersion: number | null;
      finding?: {
        /** @enum {string} */
        cause:
          | 'crash-loop'
          | 'out-of-memory'
          | 'cannot-start'
          | 'image-pull'
          | 'health-check'
          | 'init-container'
          | 'missing-config'
          | 'unschedulable'
          | 'checkout-failed'
          | 'build-failed'
          | 'deadline'
          | 'runtime-error'
          | 'volume'
          | 'quota'
          | 'pods-refused'
          | 'evicted'
          | 'node-down'
          | 'failing-check'
          | 'firing-alert'
          | 'run-failed'
          | 'port-taken'
          | 'stopped'
          | 'no-endpoints'
          | 'wrong-port'
          | 'broken-route'
          | 'network-policy'
          | 'error-logs'
          | 'odd-instance'
          | 'stale-config'
          | 'scaled-down'
          | 'autoscaler-at-max'
          | 'dependency-down'
          | 'dependency-changed';
        gone: boolean;
      };
      differences?: components['schemas']['Difference'][];
      note?: string | null;
      /** Format: date-time */
      createdAt: string;
      /** Format: date-time */
      endedAt: string | null;
    };
    Actor:
      | {
          /** @enum {string} */
          type: 'agent';
          agent: string;
          connection: {
            id: string;
            name: string;
          };
          revoked: boolean;
        }
      | {
          /** @enum {string} */
          type: 'member';
          id: string;
          name: string;
        }
      | {
          /** @enum {string} */
          type: 'system';
        }
      | {
          /** @enum {string} */
          type: 'external';
        };
    Approval: {
      planId: string;
      by: {
        id: string;
        name: string;
      };
    };
    Cause: {
      /** @enum {string} */
      kind:
        | 'crash-loop'
        | 'out-of-memory'
        | 'cannot-start'
        | 'image-pull'
        | 'health-check'
        | 'init-container'
        | 'missing-config'
        | 'unschedulable'
        | 'checkout-failed'
        | 'build-failed'
        | 'deadline'
        | 'runtime-error'
        | 'volume'
        | 'quota'
        | 'pods-refused'
        | 'evicted'
        | 'node-down'
        | 'failing-check'
        | 'firing-alert'
        | 'run-failed'
        | 'port-taken';
      exitCode?: number;
      detail: string;
    };
    Difference: {
      object: string;
      path: string;
      from: (string | number | boolean) | null;
      to: (string | number | boolean) | null;
      /** @enum {string} */
      what?: 'added' | 'removed' | 'changed';
    };
    Billing: {
      plan: string;
      monthlyPrice: number;
      currency: string;
      /** Format: date-time */
      periodEnd: string | null;
      autoRenew: boolean;
    };
    App: {
      id: string;
      name: string;
      path: string;
      projectId: string;
      environmentId: string;
      /** @enum {string} */
      state: 'not_deployed' | 'running' | 'stopped' | 'expired' | 'unpaid' | 'deleting';
      held: boolean;
      protected: boolean;
      /** @enum {string} */
      health: 'healthy' | 'degraded' | 'down' | 'unknown';
      /** @enum {boolean} */
      gone?: true;
      /** @enum {boolean} */
      readOnly?: true;
      version: string | null;
      artifact: string | null;
      preview: {
        parentId: string;
        /** Format: date-time */
        expiresAt: string;
        address: string | null;
      } | null;
      envVersion: number;
      hasEnv: boolean;
      domains: string[];
      job: components['schemas']['Job'] | null;
      billing?: components['schemas']['Billing'];
      runtime:
        | {
            /** @enum {string} */
            kind: 'process';
            command: string[];
            cwd?: string;
            port?: number;
            /** Format: starts_with */
            healthPath?: string;
            /** @description The Host header of the health check. Default: localhost and the port */
            healthHost?: string;
            /** @description How long the health check waits for an answer. Default: 5 */
            healthTimeoutSeconds?: number;
            /** @description Credentials in an https address are taken out of it, and sealed */
            repository?: string;
            build?: string[];
            /** @default 3 */
            settleSeconds: number;
            /** @default 300 */
            deadlineSeconds: number;
            /**
             * @description How long the app must be healthy before its spec counts as good
             * @default 60
             */
            provenSeconds: number;
            /**
             * @description How long a job goes on watching the app's checks and alerts after its rollout
             * @default 0
             */
            watchSeconds: number;
          }
        | {
            /** @enum {string} */
            kind: 'kubernetes';
            /** @description Default: the default cluster */
            cluster?: string;
            namespace: string;
            workload: string;
            /** @description Default: the annotated default, else the first */
            container?: string;
            /** @description Act even where a controller may undo it */
            allowManaged?: boolean;
            /**
             * @description What a job does if Argo CD or Flux would undo it. Default: refuse
             * @enum {string}
             */
            gitops?: 'refuse' | 'pause';
            /** @description How far an agent may scale and resize. Where one is missing: half, or twice, what a person or the manifest last set */
            bounds?: {
              minReplicas?: number;
              maxReplicas?: number;
              maxCpu?: string;
              maxMemory?: string;
            };
            /** @description An agent may restore a spec from before an image or a migration that has run */
            allowPastMigrations?: boolean;
            /** @default 3 */
            settleSeconds: number;
            /** @default 300 */
            deadlineSeconds: number;
            /**
             * @description How long the app must be healthy before its spec counts as good
             * @default 60
             */
            provenSeconds: number;
            /**
             * @description How long a job goes on watching the app's checks and alerts after its rollout
             * @default 0
             */
            watchSeconds: number;
            /**
             * @description In place of `settleSeconds`, if a container has no readiness probe. If only that is given, this is the same
             * @default 30
             */
            unprobedSettleSeconds: number;
          };
      outdated?: {
        command: string[];
        settings: string[];
      };
      dependsOn: string[];
      unfitFor?: (
        'restart' | 'stop' | 'start' | 'deploy' | 'rollback' | 'restore' | 'scale' | 'resize'
      )[];
      /** Format: date-time */
      createdAt: string;
      lastExtension?: {
        actor:
          | {
              /** @enum {string} */
              type: 'agent';
              agent: string;
              connection: {
                id: string;
                name: string;
              };
            }
          | {
              /** @enum {string} */
              type: 'member';
              id: string;
              name: string;
            }
          | {
              /** @enum {string} */
              type: 'system';
            }
          | {
              /** @enum {string} */
              type: 'external';
            };
        /** Format: date-time */
        at: string;
        note: string | null;
      };
    };
    AdoptionRule: {
      id: string;
      environmentId: string;
      cluster: string;
      namespace: string;
      selector: string | null;
      runtime: {
        /** @enum {string} */
        kind?: 'kubernetes';
        /** @description Default: the annotated default, else the first */
        container?: string;
        /** @description Act even where a controller may undo it */
        allowManaged?: boolean;
        /**
         * @description What a job does if Argo CD or Flux would undo it. Default: refuse
         * @enum {string}
         */
        gitops?: 'refuse' | 'pause';
        /** @description How far an agent may scale and resize. Where one is missing: half, or twice, what a person or the manifest last set */
        bounds?: {
          minReplicas?: number;
          maxReplicas?: number;
          maxCpu?: string;
          maxMemory?: string;
        };
        /** @description An agent may restore a spec from before an image or a migration that has run */
        allowPastMigrations?: boolean;
        /** @default 3 */
        settleSeconds: number;
        /** @default 300 */
        deadlineSeconds: number;
        /**
         * @description How long the app must be healthy before its spec counts as good
         * @default 60
         */
        provenSeconds: number;
        /**
         * @description How long a job goes on watching the app's checks and alerts after its rollout
         * @default 0
         */
        watchSeconds: number;
        /**
         * @description In place of `settleSeconds`, if a container has no readiness probe. If only that is given, this is the same
         * @default 30
         */
        unprobedSettleSeconds: number;
      };
      except: string[];
      status: {
        adopted: number;
        waiting: number;
        leftOut: {
          workload: string;
          why: string;
        }[];
        problems: string[];
      } | null;
      /** Format: date-time */
      createdAt: string;
    };
    Override: {
      appId: string;
      appPath: string;
      source: string;
      job: components['schemas']['JobBrief'];
      actor: components['schemas']['Actor'];
      /** Format: date-time */
      since: string;
      differences: components['schemas']['Difference'][];
      more?: number;
    };
    PausedSync: {
      appId: string;
      appPath: string;
      source: string;
      object: string;
      jobId: string;
      /** Format: date-time */
      since: string;
      holdsUp?: string[];
      holdsBackRevision: boolean;
      resuming: boolean;
    };
    Workload: {
      cluster: string;
      namespace: string;
      workload: string;
      name: string;
      containers: string[];
      defaultContainer?: string;
      image: string;
      replicas: number;
      releasedBy?: string;
      appId: string | null;
    };
    ActionAnswer: {
      repeat: boolean;
      acceptedAgainInSeconds?: number;
      /** @enum {string} */
      state: 'not_deployed' | 'running' | 'stopped' | 'expired' | 'unpaid' | 'deleting';
      warning?: string;
      changesLeft?: number;
      job: components['schemas']['JobBrief'];
      billing?: {
        plan: string;
        monthlyPrice: number;
        currency: string;
        /** Format: date-time */
        periodEnd: string | null;
        autoRenew: boolean;
        charged: boolean;
        summary: string;
      };
      differences?: components['schemas']['Difference'][];
      more?: number;
      leftOut?: {
        object: string;
        path: string;
        why: string;
      }[];
      replacesPods?: boolean;
      dangers?: string[];
    };
    DryRunAnswer: {
      differences: components['schemas']['Difference'][];
      more?: number;
      leftOut?: {
        object: string;
        path: string;
        why: string;
      }[];
      replacesPods: boolean;
      dangers?: string[];
      /** @enum {boolean} */
      dryRun: true;
      warning?: string;
    };
    FeedJob: {
      id: string;
      /** @enum {string} */
      kind:
        | 'restart'
        | 'stop'
        | 'start'
        | 'env'
        | 'deploy'
        | 'rollback'
        | 'restore'
        | 'scale'
        | 'resize'
        | 'undo'
        | 'delete';
      /** @enum {string} */
      status: 'queued' | 'running' | 'succeeded' | 'failed' | 'reverted' | 'cancelled';
      appId: string;
      actor: components['schemas']['Actor'];
      approval: components['schemas']['Approval'] | null;
      /** @enum {boolean} */
      hold?: true;
      version: string | null;
      steps: {
        /** @enum {string} */
        name: 'queued' | 'building' | 'applying' | 'verifying' | 'watching' | 'reverting';
        /** Format: date-time */
        startedAt: string;
        /** Format: date-time */
        endedAt: string | null;
      }[];
      summary: string | null;
      cause: components['schemas']['Cause'] | null;
      envVersion: number | null;
      finding?: {
        /** @enum {string} */
        cause:
          | 'crash-loop'
          | 'out-of-memory'
          | 'cannot-start'
          | 'image-pull'
          | 'health-check'
          | 'init-container'
          | 'missing-config'
          | 'unschedulable'
          | 'checkout-failed'
          | 'build-failed'
          | 'deadline'
          | 'runtime-error'
          | 'volume'
          | 'quota'
          | 'pods-refused'
          | 'evicted'
          | 'node-down'
          | 'failing-check'
          | 'firing-alert'
          | 'run-failed'
          | 'port-taken'
          | 'stopped'
          | 'no-endpoints'
          | 'wrong-port'
          | 'broken-route'
          | 'network-policy'
          | 'error-logs'
          | 'odd-instance'
          | 'stale-config'
          | 'scaled-down'
          | 'autoscaler-at-max'
          | 'dependency-down'
          | 'dependency-changed';
        gone: boolean;
      };
      differences?: components['schemas']['Difference'][];
      note?: string | null;
      /** Format: date-time */
      createdAt: string;
      /** Format: date-time */
      endedAt: string | null;
      appPath: string | null;
    };
    Build: {
      arguments: string[];
      hasCredentials: boolean;
    };
    Plan: {
      id: string;
      /** @enum {string} */
      status: 'open' | 'applying' | 'applied' | 'failed' | 'replaced' | 'dismissed';
      environment: {
        id: string;
        path: string;
      };
      undoesDrift: boolean;
      stale: boolean;
      warnings?: string[];
      steps: {
        app: {
          id: string;
          path: string;
        };
        /** @enum {string} */
        action:
          | 'restart'
          | 'stop'
          | 'start'
          | 'env'
          | 'deploy'
          | 'rollback'
          | 'restore'
          | 'scale'
          | 'resize';
        changes: {
          state?: {
            /** @enum {string} */
            from: 'not_deployed' | 'running' | 'stopped' | 'expired' | 'unpaid' | 'deleting';
            /** @enum {string} */
            to: 'not_deployed' | 'running' | 'stopped' | 'expired' | 'unpaid' | 'deleting';
          };
          version?: {
            from: string | null;
            to: string;
          };
          env?: {
            added: string[];
            changed: string[];
            removed: string[];
          };
          instance?: string;
          differences?: components['schemas']['Difference'][];
          more?: number;
          leftOut?: {
            object: string;
            path: string;
            why: string;
          }[];
          replacesPods?: boolean;
          dangers?: string[];
          warning?: string;
        };
        /** @enum {string} */
        status: 'waiting' | 'running' | 'done' | 'failed' | 'skipped';
        job: components['schemas']['JobBrief'] | null;
        note?: string | null;
        values?: {
          name: string;
          value: string;
        }[];
      }[];
      requestedBy: components['schemas']['Actor'];
      decidedBy: {
        id: string;
        name: string;
      } | null;
      replacedBy: string | null;
      summary: string | null;
      note?: string | null;
      /** Format: date-time */
      createdAt: string;
      /** Format: date-time */
      endedAt: string | null;
    };
    PreviewSettings: {
      enabled: boolean;
      limit: number;
      lifetimeHours: number;
      /** @description On Kubernetes: each preview gets an Ingress for a subdomain of this */
      baseUrl: string | null;
      variables: string[];
    };
    PreviewAnswer: {
      repeat: boolean;
      acceptedAgainInSeconds?: number;
      /** @enum {string} */
      state: 'not_deployed' | 'running' | 'stopped' | 'expired' | 'unpaid' | 'deleting';
      warning?: string;
      changesLeft?: number;
      preview: {
        parentId: string;
        /** Format: date-time */
        expiresAt: string;
        address: string | null;
        id: string;
        name: string;
      };
      job?: components['schemas']['JobBrief'];
    };
    AgentUndoAnswer: {
      set: string[];
      removed: string[];
      /** @enum {string} */
      action?: 'rollback' | 'start' | 'stop';
      version?: string;
      repair?: {
        differences: components['schemas']['Difference'][];
        more?: number;
        leftOut?: {
          object: string;
          path: string;
          why: string;
        }[];
        replacesPods: boolean;
        dangers?: string[];
      };
      leftOut: string[];
      warning?: string;
      job?: components['schemas']['JobBrief'];
    };
    EnvVars: {
      items: {
        name: string;
        /** @enum {string} */
        source: 'app' | 'database' | 'cluster';
        database?: string;
        from?: string;
        plain: boolean;
        locked: boolean;
      }[];
      lockedNames: string[];
      envVersion: number;
      fromConfigMaps?: {
        name: string;
        from: string;
        plain: boolean;
      }[];
      suggestedPlain: string[];
      plainAhead?: string[];
    };
    EnvChange: {
      envVersion: number;
      /** @enum {string} */
      kind: 'change' | 'undo' | 'reversal' | 'import';
      set: string[];
      removed: string[];
      /**
       * @description Whether its values are those that the app has now. If none is: later changes replaced them, a person undid it, or it was put back with a job that failed or was cancelled
       * @enum {string}
       */
      status: 'current' | 'partly-current' | 'replaced' | 'undone' | 'reverted';
      undoes: number | null;
      undoesAll?: number[];
      jobId: string | null;
      actor: components['schemas']['Actor'];
      approval: components['schemas']['Approval'] | null;
      note?: string | null;
      /** Format: date-time */
      at: string;
    };
    Logs: {
      logs: string;
      lines: number;
      cut: boolean;
      instance?: string;
      instances?: string[];
    };
    Diagnosis: {
      /** @enum {string} */
      state: 'not_deployed' | 'running' | 'stopped' | 'expired' | 'unpaid' | 'deleting';
      /** @enum {string} */
      health: 'healthy' | 'degraded' | 'down' | 'unknown';
      /** @enum {string} */
      cause:
        | 'crash-loop'
        | 'out-of-memory'
        | 'cannot-start'
        | 'image-pull'
        | 'health-check'
        | 'init-container'
        | 'missing-config'
        | 'unschedulable'
        | 'checkout-failed'
        | 'build-failed'
        | 'deadline'
        | 'runtime-error'
        | 'volume'
        | 'quota'
        | 'pods-refused'
        | 'evicted'
        | 'node-down'
        | 'failing-check'
        | 'firing-alert'
        | 'run-failed'
        | 'port-taken'
        | 'stopped'
        | 'no-endpoints'
        | 'wrong-port'
        | 'broken-route'
        | 'network-policy'
        | 'error-logs'
        | 'odd-instance'
        | 'stale-config'
        | 'scaled-down'
        | 'autoscaler-at-max'
        | 'dependency-down'
        | 'dependency-changed'
        | 'never-deployed'
        | 'unknown'
        | 'none';
      summary: string;
      findings: components['schemas']['Finding'][];
      next?: components['schemas']['NextCall'];
      evidence: {
        exitCode?: number;
        detail?: string;
        logs?: string;
      };
      recentChanges?: components['schemas']['Change'][];
      lookedAt?: string[];
      notSeen?: string[];
      changes: {
        jobs: components['schemas']['Job'][];
        env: components['schemas']['EnvChange'][];
      };
      checks?: components['schemas']['Check'][];
      incidents?: components['schemas']['Incident'][];
    };
    Finding: {
      /** @enum {string} */
      cause:
        | 'crash-loop'
        | 'out-of-memory'
        | 'cannot-start'
        | 'image-pull'
        | 'health-check'
        | 'init-container'
        | 'missing-config'
        | 'unschedulable'
        | 'checkout-failed'
        | 'build-failed'
        | 'deadline'
        | 'runtime-error'
        | 'volume'
        | 'quota'
        | 'pods-refused'
        | 'evicted'
        | 'node-down'
        | 'failing-check'
        | 'firing-alert'
        | 'run-failed'
        | 'port-taken'
        | 'stopped'
        | 'no-endpoints'
        | 'wrong-port'
        | 'broken-route'
        | 'network-policy'
        | 'error-logs'
        | 'odd-instance'
        | 'stale-config'
        | 'scaled-down'
        | 'autoscaler-at-max'
        | 'dependency-down'
        | 'dependency-changed';
      evidence: string;
      app?: string;
      change?: components['schemas']['Change'];
      next?: components['schemas']['NextCall'];
      objection?: string;
    };
    Change: {
      id: string;
      /** Format: date-time */
      at: string;
      appId: string;
      appPath?: string;
      actor: components['schemas']['Actor'];
      via: string | null;
      release?: {
        name: string;
        revision: number;
      };
      overwrote?: {
        object: string;
        path: string;
        jobId: string;
      }[];
      differences: components['schemas']['Difference'][];
      more?: number;
      /** @enum {string} */
      healthAfter: 'healthy' | 'degraded' | 'down' | 'unknown';
      good: boolean;
      job?: {
        id: string;
        /** @enum {string} */
        kind:
          | 'restart'
          | 'stop'
          | 'start'
          | 'env'
          | 'deploy'
          | 'rollback'
          | 'restore'
          | 'scale'
          | 'resize'
          | 'undo'
          | 'delete';
        /** @enum {string} */
        status: 'queued' | 'running' | 'succeeded' | 'failed' | 'reverted' | 'cancelled';
        /** @enum {boolean} */
        hold?: true;
      };
      /** @enum {boolean} */
      reverts?: true;
      steps?: number;
    };
    Check: {
      name: string;
      /** @enum {string} */
      kind: 'uptime' | 'threshold';
      url: string;
      intervalSeconds: number;
      timeoutSeconds: number;
      failuresToOpen: number;
      passesToClose: number;
      query?: string;
      threshold?: number;
      hasKeyword: boolean;
      headerName: string | null;
      hasHeaderValue: boolean;
      id: string;
      appId: string;
      /** @enum {string} */
      status: 'passing' | 'failing' | 'unknown' | 'paused';
      detail: string;
      /** Format: date-time */
      checkedAt: string | null;
    };
    Incident: {
      id: string;
      appId: string;
      appPath: string | null;
      /** @enum {string} */
      status: 'open' | 'resolved';
      /** @enum {string} */
      source: 'check' | 'alert' | 'health' | 'agent';
      title: string;
      check: {
        name: string;
        /** @enum {string} */
        kind: 'uptime' | 'threshold';
        url: string;
        intervalSeconds: number;
        timeoutSeconds: number;
        failuresToOpen: number;
        passesToClose: number;
        query?: string;
        threshold?: number;
        hasKeyword: boolean;
        headerName: string | null;
        hasHeaderValue: boolean;
        id: string;
      } | null;
      alert: components['schemas']['Alert'] | null;
      detail: string;
      /** Format: date-time */
      failingSince: string;
      /** Format: date-time */
      openedAt: string;
      escalation: {
        by:
          | {
              /** @enum {string} */
              type: 'agent';
              agent: string;
              connection: {
                id: string;
                name: string;
              };
            }
          | {
              /** @enum {string} */
              type: 'member';
              id: string;
              name: string;
            }
          | {
              /** @enum {string} */
              type: 'system';
            }
          | {
              /** @enum {string} */
              type: 'external';
            };
        /** Format: date-time */
        at: string;
        count: number;
        /** Format: date-time */
        pagedAt: string | null;
        summary?: string;
        findings?:
          | {
              /** @enum {string} */
              cause:
                | 'crash-loop'
                | 'out-of-memory'
                | 'cannot-start'
                | 'image-pull'
                | 'health-check'
                | 'init-container'
                | 'missing-config'
                | 'unschedulable'
                | 'checkout-failed'
                | 'build-failed'
                | 'deadline'
                | 'runtime-error'
                | 'volume'
                | 'quota'
                | 'pods-refused'
                | 'evicted'
                | 'node-down'
                | 'failing-check'
                | 'firing-alert'
                | 'run-failed'
                | 'port-taken'
                | 'stopped'
                | 'no-endpoints'
                | 'wrong-port'
                | 'broken-route'
                | 'network-policy'
                | 'error-logs'
                | 'odd-instance'
                | 'stale-config'
                | 'scaled-down'
                | 'autoscaler-at-max'
                | 'dependency-down'
                | 'dependency-changed';
              evidence: string;
              app?: string;
            }[]
          | null;
      } | null;
      acknowledged: {
        by:
          | {
              /** @enum {string} */
              type: 'agent';
              agent: string;
              connection: {
                id: string;
                name: string;
              };
            }
          | {
              /** @enum {string} */
              type: 'member';
              id: string;
              name: string;
            }
          | {
              /** @enum {string} */
              type: 'system';
            }
          | {
              /** @enum {string} */
              type: 'external';
            };
        /** Format: date-time */
        at: string;
      } | null;
      answer: {
        by:
          | {
              /** @enum {string} */
              type: 'agent';
              agent: string;
              connection: {
                id: string;
                name: string;
              };
            }
          | {
              /** @enum {string} */
              type: 'member';
              id: string;
              name: string;
            }
          | {
              /** @enum {string} */
              type: 'system';
            }
          | {
              /** @enum {string} */
              type: 'external';
            };
        /** Format: date-time */
        at: string;
        text: string;
      } | null;
      /** Format: date-time */
      resolvedAt: string | null;
      /** @enum {string|null} */
      resolution:
        'recovered' | 'app-stopped' | 'check-deleted' | 'app-deleted' | 'expired' | 'closed' | null;
      changes: {
        jobs: components['schemas']['Job'][];
        env: components['schemas']['EnvChange'][];
      };
    };
    Alert: {
      name: string;
      severity: string | null;
      summary: string | null;
      description: string | null;
      runbook: string | null;
      labels: {
        [key: string]: string;
      };
      fingerprint: string;
      /** Format: date-time */
      startsAt: string;
      source: {
        id: string;
        name: string;
      };
    };
    Description: {
      /** @enum {string} */
      state: 'not_deployed' | 'running' | 'stopped' | 'expired' | 'unpaid' | 'deleting';
      /** @enum {string} */
      health: 'healthy' | 'degraded' | 'down' | 'unknown';
      spec: {
        good: boolean;
        /** Format: date-time */
        lastGoodAt: string | null;
      };
      replicas: {
        wanted: number;
        ready: number;
      };
      instances: components['schemas']['Instance'][];
      schedule?: {
        cron: string;
        timeZone?: string;
        runs: {
          name: string;
          /** Format: date-time */
          startedAt: string;
          /** @enum {string} */
          outcome: 'running' | 'succeeded' | 'failed';
          instance?: string;
        }[];
      };
      containers: {
        name: string;
        /** @enum {string} */
        role?: 'init' | 'sidecar';
        image?: string;
        arguments?: string;
        ports?: number[];
        probes?: {
          [key: string]: string;
        };
        resources?: {
          requests?: {
            [key: string]: string;
          };
          limits?: {
            [key: string]: string;
          };
        };
        usage?: {
          [key: string]: string;
        };
      }[];
      services: {
        name: string;
        type: string;
        ports: string[];
        readyEndpoints: number;
        /** @enum {boolean} */
        missing?: true;
      }[];
      routes: string[];
      config: {
        object: string;
        keys: string[];
        /** Format: date-time */
        changedAt: string | null;
        /** @enum {boolean} */
        missing?: true;
      }[];
      volumes: {
        name: string;
        source: string;
        mountedAt: string[];
      }[];
      policies: {
        name: string;
        ingress?: string;
        egress?: string;
      }[];
      autoscaler?: {
        name: string;
        min: number;
        max: number;
      };
      warnings: {
        /** Format: date-time */
        at: string;
        object: string;
        reason: string;
        message: string;
        count: number;
      }[];
      managedBy: string[];
      overrides?: components['schemas']['Override'][];
      pausedSyncs?: components['schemas']['PausedSync'][];
      dependsOn: {
        appId: string;
        path: string;
        /** @enum {string} */
        state: 'not_deployed' | 'running' | 'stopped' | 'expired' | 'unpaid' | 'deleting';
        /** @enum {string} */
        health: 'healthy' | 'degraded' | 'down' | 'unknown';
        namedIn: string;
      }[];
      /** @enum {boolean} */
      hiddenDependencyDown?: true;
      notSeen?: string[];
    };
    Instance: {
      name: string;
      ready: boolean;
      restarts: number;
      ageSeconds: number;
      node?: string;
      revision?: string;
      /** @enum {boolean} */
      outdated?: true;
      lastExit?: {
        code?: number;
        reason: string;
        /** Format: date-time */
        at?: string;
      };
    };
    Connection: {
      id: string;
      agent: string;
      name: string;
      /** @enum {string} */
      role: 'reader' | 'operator' | 'deployer' | 'maintainer' | 'responder' | 'caller';
      grant: {
        /** @default [] */
        projects: string[];
        /** @default [] */
        environments: string[];
        /** @default [] */
        apps: string[];
        /** @default [] */
        models: string[];
      };
      limits: {
        callsPerMinute: number;
        readsPerMinute: number;
        readBurst: number;
        writesPerMinute: number;
        writeBurst: number;
        changesPerHour: number;
      };
      oauth: {
        operateRequested: boolean;
        repairRequested?: boolean;
      } | null;
      /** @enum {string} */
      status: 'active' | 'frozen' | 'suspended' | 'revoked';
      /** Format: date-time */
      frozenAt: string | null;
      passedLimit: number | null;
      makerSuspended: boolean;
      changesLastHour: number;
      rateLimitedLastHour: number;
      createdBy: string;
      /** Format: date-time */
      createdAt: string;
    };
    AgentsStatus: {
      paused: boolean;
      pause: {
        by: {
          id: string;
          name: string;
        };
        /** Format: date-time */
        at: string;
      } | null;
    };
    Consent: {
      client: {
        name: string;
      };
      redirectUri: string;
      operateRequested: boolean;
      repairRequested: boolean;
    };
    Key: {
      id: string;
      name: string | null;
      hint: string;
      readOnly: boolean;
      guards?: boolean;
      /** @enum {string} */
      status: 'active' | 'disabled' | 'expired' | 'revoked';
      /** Format: date-time */
      expiresAt: string | null;
      /** Format: date-time */
      createdAt: string;
    };
    AuditRow: {
      id: string;
      callId: string;
      /** Format: date-time */
      at: string;
      actor: components['schemas']['Actor'];
      connectionId: string | null;
      keyId: string | null;
      tool: string;
      target: string | null;
      /** @enum {string} */
      outcome: 'succeeded' | 'refused' | 'failed';
      reason: string | null;
      durationMs: number;
      jobId: string | null;
      detail: string | null;
      count: number;
    };
    CallCounts: {
      /** Format: date-time */
      hour: string;
      succeeded: number;
      refused: number;
      failed: number;
    };
    ChainReport: {
      intact: boolean;
      rows: number;
      head: {
        position: number;
        hash: string;
      };
      fault: {
        position: number;
        rowId: string | null;
        message: string;
      } | null;
    };
    Named: {
      id: string;
      name: string;
      deleted: boolean;
      appId: string | null;
    };
    Channel: {
      id: string;
      /** @enum {string} */
      kind: 'email' | 'slack' | 'webhook' | 'pagerduty';
      name: string;
      events: (
        | 'connection.frozen'
        | 'connection.rate-limited'
        | 'job.failed'
        | 'plan.requested'
        | 'incident.opened'
        | 'incident.escalated'
        | 'incident.resolved'
        | 'app.unpaid'
        | 'app.expired'
        | 'override.lost'
        | 'sync.paused'
      )[];
      to: string[];
      host: string | null;
      /** @description Set while a message has not got through, and no later one has */
      failure?: {
        error: string;
        /** Format: date-time */
        since: string;
      };
      /** Format: date-time */
      createdAt: string;
    };
    Delivery: {
      id: string;
      channelId: string | null;
      channelName: string | null;
      /** @enum {string} */
      kind: 'email' | 'slack' | 'webhook' | 'pagerduty';
      type: string;
      recipient: string;
      subject: string;
      text: string;
      /** @enum {string} */
      status: 'pending' | 'delivered' | 'kept' | 'failed';
      /** @description It failed because it was no longer to be sent. `lastError` says why */
      cancelled: boolean;
      attempts: number;
      lastError: string | null;
      /** Format: date-time */
      createdAt: string;
      /** Format: date-time */
      deliveredAt: string | null;
    };
    Model: {
      id: string;
      name: string;
      baseUrl: string;
      upstreamModel: string;
      hasApiKey: boolean;
      /** Format: date-time */
      createdAt: string;
    };
    Spend: {
      connection: {
        id: string;
        agent: string;
        name: string;
      };
      model: {
        id: string;
        name: string;
      };
      calls: number;
      unmeteredCalls: number;
      promptTokens: number;
      completionTokens: number;
    };
    BillingQuote: {
      currency: string;
      amount: number;
      months: number;
      /** Format: date-time */
      periodEnd: string | null;
    };
    Wallet: {
      balances: {
        currency: string;
        amount: number;
      }[];
      currencies: string[];
      unpaid: {
        currency: string;
        amount: number;
        app: {
          id: string;
          path: string;
        };
      }[];
      missing: {
        currency: string;
        amount: number;
      }[];
    };
    LedgerEntry: {
      id: string;
      /** @enum {string} */
      kind: 'top-up' | 'charge';
      amount: number;
      currency: string;
      balance: number;
      reference: string | null;
      period: {
        appId: string;
        plan: string;
        /** Format: date-time */
        start: string;
        /** Format: date-time */
        end: string;
      } | null;
      actor: components['schemas']['Actor'];
      /** Format: date-time */
      at: string;
    };
    IncidentDetail: {
      id: string;
      appId: string;
      appPath: string | null;
      /** @enum {string} */
      status: 'open' | 'resolved';
      /** @enum {string} */
      source: 'check' | 'alert' | 'health' | 'agent';
      title: string;
      check: {
        name: string;
        /** @enum {string} */
        kind: 'uptime' | 'threshold';
        url: string;
        intervalSeconds: number;
        timeoutSeconds: number;
        failuresToOpen: number;
        passesToClose: number;
        query?: string;
        threshold?: number;
        hasKeyword: boolean;
        headerName: string | null;
        hasHeaderValue: boolean;
        id: string;
      } | null;
      alert: components['schemas']['Alert'] | null;
      detail: string;
      /** Format: date-time */
      failingSince: string;
      /** Format: date-time */
      openedAt: string;
      escalation: {
        by:
          | {
              /** @enum {string} */
              type: 'agent';
              agent: string;
              connection: {
                id: string;
                name: string;
              };
            }
          | {
              /** @enum {string} */
              type: 'member';
              id: string;
              name: string;
            }
          | {
              /** @enum {string} */
              type: 'system';
            }
          | {
              /** @enum {string} */
              type: 'external';
            };
        /** Format: date-time */
        at: string;
        count: number;
        /** Format: date-time */
        pagedAt: string | null;
        summary?: string;
        findings?:
          | {
              /** @enum {string} */
              cause:
                | 'crash-loop'
                | 'out-of-memory'
                | 'cannot-start'
                | 'image-pull'
                | 'health-check'
                | 'init-container'
                | 'missing-config'
                | 'unschedulable'
                | 'checkout-failed'
                | 'build-failed'
                | 'deadline'
                | 'runtime-error'
                | 'volume'
                | 'quota'
                | 'pods-refused'
                | 'evicted'
                | 'node-down'
                | 'failing-check'
                | 'firing-alert'
                | 'run-failed'
                | 'port-taken'
                | 'stopped'
                | 'no-endpoints'
                | 'wrong-port'
                | 'broken-route'
                | 'network-policy'
                | 'error-logs'
                | 'odd-instance'
                | 'stale-config'
                | 'scaled-down'
                | 'autoscaler-at-max'
                | 'dependency-down'
                | 'dependency-changed';
              evidence: string;
              app?: string;
            }[]
          | null;
      } | null;
      acknowledged: {
        by:
          | {
              /** @enum {string} */
              type: 'agent';
              agent: string;
              connection: {
                id: string;
                name: string;
              };
            }
          | {
              /** @enum {string} */
              type: 'member';
              id: string;
              name: string;
            }
          | {
              /** @enum {string} */
              type: 'system';
            }
          | {
              /** @enum {string} */
              type: 'external';
            };
        /** Format: date-time */
        at: string;
      } | null;
      answer: {
        by:
          | {
              /** @enum {string} */
              type: 'agent';
              agent: string;
              connection: {
                id: string;
                name: string;
              };
            }
          | {
              /** @enum {string} */
              type: 'member';
              id: string;
              name: string;
            }
          | {
              /** @enum {string} */
              type: 'system';
            }
          | {
              /** @enum {string} */
              type: 'external';
            };
        /** Format: date-time */
        at: string;
        text: string;
      } | null;
      /** Format: date-time */
      resolvedAt: string | null;
      /** @enum {string|null} */
      resolution:
        'recovered' | 'app-stopped' | 'check-deleted' | 'app-deleted' | 'expired' | 'closed' | null;
      changes: {
        jobs: components['schemas']['Job'][];
        env: components['schemas']['EnvChange'][];
      };
      /** @description Belay's jobs on the app during the trouble, newest first */
      tried: components['schemas']['Job'][];
    };
    IncidentTimeline: {
      /** @description Oldest first */
      items: components['schemas']['IncidentEntry'][];
      /** @description There was too much to show all of it */
      incomplete: boolean;
    };
    IncidentEntry: {
      /** Format: date-time */
      at: string;
      /** @enum {string} */
      kind: 'change' | 'alert' | 'incident' | 'call' | 'job' | 'plan' | 'escalation' | 'act';
      actor:
        | {
            /** @enum {string} */
            type: 'agent';
            agent: string;
            connection: {
              id: string;
              name: string;
            };
          }
        | {
            /** @enum {string} */
            type: 'member';
            id: string;
            name: string;
          }
        | {
            /** @enum {string} */
            type: 'system';
          }
        | {
            /** @enum {string} */
            type: 'external';
          };
      text: string;
      quotes: {
        label: string;
        text: string;
      }[];
      change?: {
        differences: components['schemas']['Difference'][];
        more?: number;
      };
      /** @enum {boolean} */
      suspect?: true;
      link?: string;
    };
    AlertSource: {
      id: string;
      name: string;
      /** @description Their ids. Null for all */
      environments: string[] | null;
      cluster: string | null;
      /** @description The key's last four characters */
      hint: string;
      /** Format: date-time */
      lastHeardAt: string | null;
      /** Format: date-time */
      createdAt: string;
    };
    UnmatchedAlert: {
      id: string;
      name: string;
      severity: string | null;
      labels: {
        [key: string]: string;
      };
      fingerprint: string;
      /** Format: date-time */
      startsAt: string;
      source: {
        id: string;
        name: string;
      };
      /** @enum {string} */
      status: 'firing' | 'resolved';
      /** @description The paths of the apps that it fits, if several */
      candidates: string[];
      /** Format: date-time */
      lastHeardAt: string;
    };
    MetricsSettings: {
      /** @description Null if the environment has no Prometheus */
      url: string | null;
      headerName: string | null;
      queries: {
        name: string;
        query: string;
        unit?: string;
      }[];
    };
    AppMetrics: {
      /** Format: date-time */
      from: string;
      /** Format: date-time */
      until: string;
      stepSeconds: number;
      series: {
        name: string;
        unit?: string;
        /** @description One for each step. Null where there is no data */
        values: (number | null)[];
        /** @description Why there are no values */
        problem?: string;
      }[];
    };
  };
  responses: never;
  parameters: never;
  requestBodies: never;
  headers: never;
  pathItems: never;
}
export type $defs = Record<string, never>;
export interface operations {
  get_session: {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description Who is signed in */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['Session'];
        };
      };
      /** @description An RFC 9457 problem */
      default: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['Problem'];
        };
      };
    };
  };
  sign_in: {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    requestBody: {
      content: {
        'application/json': {
          /** @description An e-mail address. An international domain is kept in punycode */
          email: string;
          password: string;
        };
      };
    };
    responses: {
      /** @description Sign in */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['Session'];
        };
      };
      /** @description An RFC 9457 problem */
      default: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['Problem'];
        };
      };
    };
  };
  sign_out: {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description Sign out */
      204: {
        headers: {
          [name: string]: unknown;
        };
        content?: never;
      };
      /** @description An RFC 9457 problem */
      default: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['Problem'];
        };
      };
    };
  };
  update_account: {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    requestBody: {
      content: {
        'application/json': {
          name: string;
        };
      };
    };
    responses: {
      /** @description Change your name */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['Session'];
        };
      };
      /** @description An RFC 9457 problem */
      default: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['Problem'];
        };
      };
    };
  };
  change_password: {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    requestBody: {
      content: {
        'application/json': {
          currentPassword: string;
          password: string;
        };
      };
    };
    responses: {
      /** @description Change your password, and end your other sessions */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': Record<string, never>;
        };
      };
      /** @description An RFC 9457 problem */
      default: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['Problem'];
        };
      };
    };
  };
  request_password_reset: {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    requestBody: {
      content: {
        'application/json': {
          /** @description An e-mail address. An international domain is kept in punycode */
          email: string;
        };
      };
    };
    responses: {
      /** @description Ask for a reset link by e-mail */
      202: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': {
            /** @description Set if no mail can be sent */
            warning?: string;
          };
        };
      };
      /** @description An RFC 9457 problem */
      default: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['Problem'];
        };
      };
    };
  };
  preview_password_reset: {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    requestBody: {
      content: {
        'application/json': {
          token: string;
        };
      };
    };
    responses: {
      /** @description See whether a reset link still works */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': {
            email: string;
          };
        };
      };
      /** @description An RFC 9457 problem */
      default: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['Problem'];
        };
      };
    };
  };
  reset_password: {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    requestBody: {
      content: {
        'application/json': {
          token: string;
          password: string;
        };
      };
    };
    responses: {
      /** @description Set a new password with a reset link, and sign in if you are a member */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['Session'];
        };
      };
      /** @description An RFC 9457 problem */
      default: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['Problem'];
        };
      };
    };
  };
  list_members: {
    parameters: {
      query?: {
        limit?: number;
        cursor?: string;
      };
      header?: never;
      path?: never;
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description List all members */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': {
            items: components['schemas']['Member'][];
            next: string | null;
          };
        };
      };
      /** @description An RFC 9457 problem */
      default: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['Problem'];
        };
      };
    };
  };
  remove_member: {
    parameters: {
      query?: {
        /** @description Also take their address out of e-mail channels */
        fromChannels?: string;
      };
      header?: never;
      path: {
        id: string;
      };
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description Remove a member, and revoke their keys and connections */
      204: {
        headers: {
          [name: string]: unknown;
        };
        content?: never;
      };
      /** @description An RFC 9457 problem */
      default: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['Problem'];
        };
      };
    };
  };
  change_member_role: {
    parameters: {
      query?: never;
      header?: never;
      path: {
        id: string;
      };
      cookie?: never;
    };
    requestBody: {
      content: {
        'application/json': {
          /** @enum {string} */
          role: 'owner' | 'admin' | 'restricted';
        };
      };
    };
    responses: {
      /** @description Change a member's role */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['Member'];
        };
      };
      /** @description An RFC 9457 problem */
      default: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['Problem'];
        };
      };
    };
  };
  list_invitations: {
    parameters: {
      query?: {
        limit?: number;
        cursor?: string;
      };
      header?: never;
      path?: never;
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description List open invitations */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': {
            items: components['schemas']['Invitation'][];
            next: string | null;
          };
        };
      };
      /** @description An RFC 9457 problem */
      default: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['Problem'];
        };
      };
    };
  };
  invite_member: {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    requestBody: {
      content: {
        'application/json': {
          /** @description An e-mail address. An international domain is kept in punycode */
          email: string;
          /** @enum {string} */
          role: 'owner' | 'admin' | 'restricted';
        };
      };
    };
    responses: {
      /** @description Invite a person by e-mail */
      201: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': {
            id: string;
            email: string;
            /** @enum {string} */
            role: 'owner' | 'admin' | 'restricted';
            /** Format: date-time */
            expiresAt: string;
            /** Format: date-time */
            createdAt: string;
            /** @description As in the e-mail. Shown this once */
            link: string;
          };
        };
      };
      /** @description An RFC 9457 problem */
      default: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['Problem'];
        };
      };
    };
  };
  withdraw_invitation: {
    parameters: {
      query?: never;
      header?: never;
      path: {
        id: string;
      };
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description Withdraw an invitation */
      204: {
        headers: {
          [name: string]: unknown;
        };
        content?: never;
      };
      /** @description An RFC 9457 problem */
      default: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['Problem'];
        };
      };
    };
  };
  preview_invitation: {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    requestBody: {
      content: {
        'application/json': {
          token: string;
        };
      };
    };
    responses: {
      /** @description See what an invitation's link offers */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['InvitationOffer'];
        };
      };
      /** @description An RFC 9457 problem */
      default: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['Problem'];
        };
      };
    };
  };
  accept_invitation: {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    requestBody: {
      content: {
        'application/json': {
          token: string;
          name?: string;
          /** @description A new account's, or that of the account that the address has */
          password: string;
        };
      };
    };
    responses: {
      /** @description Join an organization, and sign in */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['Session'];
        };
      };
      /** @description An RFC 9457 problem */
      default: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['Problem'];
        };
      };
    };
  };
  get_sign_in_methods: {
    parameters: {
      query?: {
        /** @description What follows `#sso=` on the page returned to */
        outcome?: string;
      };
      header?: never;
      path?: never;
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description See how to sign in */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['SignInMethods'];
        };
      };
      /** @description An RFC 9457 problem */
      default: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['Problem'];
        };
      };
    };
  };
  begin_sso_sign_in: {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    requestBody: {
      content: {
        'application/json': {
          /**
           * @description The page of the console to come back to, such as /agents
           * @default /
           */
          returnTo?: string;
          /** @description The token of an invitation to accept */
          invitation?: string;
        };
      };
    };
    responses: {
      /** @description Begin to sign in through the identity provider */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': {
            /** @description Where to send the browser */
            redirectTo: string;
          };
        };
      };
      /** @description An RFC 9457 problem */
      default: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['Problem'];
        };
      };
    };
  };
  begin_sso_confirm: {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    requestBody: {
      content: {
        'application/json': {
          /**
           * @description The page of the console to come back to, such as /agents
           * @default /
           */
          returnTo?: string;
        };
      };
    };
    responses: {
      /** @description Begin to sign in again, in place of giving a password */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': {
            /** @description Where to send the browser */
            redirectTo: string;
          };
        };
      };
      /** @description An RFC 9457 problem */
      default: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['Problem'];
        };
      };
    };
  };
  finish_sso: {
    parameters: {
      query?: {
        state?: string;
      };
      header?: never;
      path?: never;
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description Where the identity provider sends the browser back to */
      303: {
        headers: {
          [name: string]: unknown;
        };
        content?: never;
      };
      /** @description An RFC 9457 problem */
      default: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['Problem'];
        };
      };
    };
  };
  preview_env_file: {
    parameters: {
      query?: never;
      header?: never;
      path: {
        id: string;
      };
      cookie?: never;
    };
    requestBody: {
      content: {
        'application/json': {
          /** @description The contents of a .env file */
          text: string;
        };
      };
    };
    responses: {
      /** @description See what a .env file would change */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['EnvPreview'];
        };
      };
      /** @description An RFC 9457 problem */
      default: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['Problem'];
        };
      };
    };
  };
  import_env_file: {
    parameters: {
      query?: never;
      header?: never;
      path: {
        id: string;
      };
      cookie?: never;
    };
    requestBody: {
      content: {
        'application/json': {
          /** @description The contents of a .env file */
          text: string;
          /** @description Why, for people, in at most 200 characters */
          note?: string;
        };
      };
    };
    responses: {
      /** @description Set what differs in a .env file, as one change */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['EnvAnswer'];
        };
      };
      /** @description An RFC 9457 problem */
      default: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['Problem'];
        };
      };
    };
  };
  list_projects: {
    parameters: {
      query?: {
        limit?: number;
        cursor?: string;
      };
      header?: never;
      path?: never;
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description List projects */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': {
            items: components['schemas']['Project'][];
            next: string | null;
          };
        };
      };
      /** @description An RFC 9457 problem */
      default: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['Problem'];
        };
      };
    };
  };
  create_project: {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    requestBody: {
      content: {
        'application/json': {
          name: string;
        };
      };
    };
    responses: {
      /** @description Create a project */
      201: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['Project'];
        };
      };
      /** @description An RFC 9457 problem */
      default: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['Problem'];
        };
      };
    };
  };
  get_project: {
    parameters: {
      query?: never;
      header?: never;
      path: {
        id: string;
      };
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description Get a project, with its environments */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['Project'];
        };
      };
      /** @description An RFC 9457 problem */
      default: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['Problem'];
        };
      };
    };
  };
  delete_project: {
    parameters: {
      query?: never;
      header?: never;
      path: {
        id: string;
      };
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description Delete a project that has no environment */
      204: {
        headers: {
          [name: string]: unknown;
        };
        content?: never;
      };
      /** @description An RFC 9457 problem */
      default: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['Problem'];
        };
      };
    };
  };
  update_project: {
    parameters: {
      query?: never;
      header?: never;
      path: {
        id: string;
      };
      cookie?: never;
    };
    requestBody: {
      content: {
        'application/json': {
          name?: string;
        };
      };
    };
    responses: {
      /** @description Rename a project */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['Project'];
        };
      };
      /** @description An RFC 9457 problem */
      default: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['Problem'];
        };
      };
    };
  };
  create_environment: {
    parameters: {
      query?: never;
      header?: never;
      path: {
        id: string;
      };
      cookie?: never;
    };
    requestBody: {
      content: {
        'application/json': {
          name: string;
          /** @default false */
          protected?: boolean;
          /**
           * @description An app that goes down opens an incident
           * @default false
           */
          healthIncidents?: boolean;
          /**
           * @description How many plans may wait for a person at once
           * @default 1
           */
          openPlans?: number;
        };
      };
    };
    responses: {
      /** @description Create an environment */
      201: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['Environment'];
        };
      };
      /** @description An RFC 9457 problem */
      default: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['Problem'];
        };
      };
    };
  };
  get_environment: {
    parameters: {
      query?: never;
      header?: never;
      path: {
        id: string;
      };
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description Get an environment */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['Environment'];
        };
      };
      /** @description An RFC 9457 problem */
      default: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['Problem'];
        };
      };
    };
  };
  delete_environment: {
    parameters: {
      query?: never;
      header?: never;
      path: {
        id: string;
      };
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description Delete an empty environment */
      204: {
        headers: {
          [name: string]: unknown;
        };
        content?: never;
      };
      /** @description An RFC 9457 problem */
      default: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['Problem'];
        };
      };
    };
  };
  update_environment: {
    parameters: {
      query?: never;
      header?: never;
      path: {
        id: string;
      };
      cookie?: never;
    };
    requestBody: {
      content: {
        'application/json': {
          name?: string;
          protected?: boolean;
          /** @description An app that goes down opens an incident */
          healthIncidents?: boolean;
          /** @description How many plans may wait for a person at once */
          openPlans?: number;
        };
      };
    };
    responses: {
      /** @description Change an environment's name or settings */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['Environment'];
        };
      };
      /** @description An RFC 9457 problem */
      default: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['Problem'];
        };
      };
    };
  };
  list_apps: {
    parameters: {
      query?: {
        limit?: number;
        cursor?: string;
        projectId?: string;
        environmentId?: string;
        /** @description At most 100 ids, with commas between them */
        ids?: string;
        search?: string;
        /** @description Only apps that should run, and are down or degraded */
        unwell?: string;
        state?: 'not_deployed' | 'running' | 'stopped' | 'expired' | 'unpaid' | 'deleting';
        health?: 'healthy' | 'degraded' | 'down' | 'unknown';
        /** @description Only apps with a finding that needs no logs */
        troubled?: string;
      };
      header?: never;
      path?: never;
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description List apps */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': {
            items: components['schemas']['ListedApp'][];
            next: string | null;
          };
        };
      };
      /** @description An RFC 9457 problem */
      default: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['Problem'];
        };
      };
    };
  };
  create_app: {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    requestBody: {
      content: {
        'application/json': {
          environmentId: string;
          /** @description If the environment is given as project/environment, create whichever of the two is missing, with these settings. A refusal creates neither */
          createEnvironment?: {
            protected?: boolean;
            /** @description An app that goes down opens an incident */
            healthIncidents?: boolean;
            /** @description How many plans may wait for a person at once */
            openPlans?: number;
          };
          name: string;
          runtime:
            | {
                /** @enum {string} */
                kind: 'process';
                command: string[];
                cwd?: string;
                port?: number;
                /** Format: starts_with */
                healthPath?: string;
                /** @description The Host header of the health check. Default: localhost and the port */
                healthHost?: string;
                /** @description How long the health check waits for an answer. Default: 5 */
                healthTimeoutSeconds?: number;
                /** @description Credentials in an https address are taken out of it, and sealed */
                repository?: string;
                build?: string[];
                /** @default 3 */
                settleSeconds?: number;
                /** @default 300 */
                deadlineSeconds?: number;
                /**
                 * @description How long the app must be healthy before its spec counts as good
                 * @default 60
                 */
                provenSeconds?: number;
                /**
                 * @description How long a job goes on watching the app's checks and alerts after its rollout
                 * @default 0
                 */
                watchSeconds?: number;
              }
            | {
                /** @enum {string} */
                kind: 'kubernetes';
                /** @description Default: the default cluster */
                cluster?: string;
                namespace: string;
                workload: string;
                /** @description Default: the annotated default, else the first */
                container?: string;
                /** @description Act even where a controller may undo it */
                allowManaged?: boolean;
                /**
                 * @description What a job does if Argo CD or Flux would undo it. Default: refuse
                 * @enum {string}
                 */
                gitops?: 'refuse' | 'pause';
                /** @description How far an agent may scale and resize. Where one is missing: half, or twice, what a person or the manifest last set */
                bounds?: {
                  minReplicas?: number;
                  maxReplicas?: number;
                  maxCpu?: string;
                  maxMemory?: string;
                };
                /** @description An agent may restore a spec from before an image or a migration that has run */
                allowPastMigrations?: boolean;
                /** @default 3 */
                settleSeconds?: number;
                /** @default 300 */
                deadlineSeconds?: number;
                /**
                 * @description How long the app must be healthy before its spec counts as good
                 * @default 60
                 */
                provenSeconds?: number;
                /**
                 * @description How long a job goes on watching the app's checks and alerts after its rollout
                 * @default 0
                 */
                watchSeconds?: number;
                /**
                 * @description In place of `settleSeconds`, if a container has no readiness probe. If only that is given, this is the same
                 * @default 30
                 */
                unprobedSettleSeconds?: number;
              };
          /** @description Apps that it needs, beside those that its settings name. Each by id, path or unique name */
          dependsOn?: string[];
        };
      };
    };
    responses: {
      /** @description Add an app, or adopt a workload as one */
      201: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': {
            id: string;
            name: string;
            path: string;
            projectId: string;
            environmentId: string;
            /** @enum {string} */
            state: 'not_deployed' | 'running' | 'stopped' | 'expired' | 'unpaid' | 'deleting';
            held: boolean;
            protected: boolean;
            /** @enum {string} */
            health: 'healthy' | 'degraded' | 'down' | 'unknown';
            /** @enum {boolean} */
            gone?: true;
            /** @enum {boolean} */
            readOnly?: true;
            version: string | null;
            artifact: string | null;
            preview: {
              parentId: string;
              /** Format: date-time */
              expiresAt: string;
              address: string | null;
            } | null;
            envVersion: number;
            hasEnv: boolean;
            domains: string[];
            job: components['schemas']['Job'] | null;
            billing?: components['schemas']['Billing'];
            runtime:
              | {
                  /** @enum {string} */
                  kind: 'process';
                  command: string[];
                  cwd?: string;
                  port?: number;
                  /** Format: starts_with */
                  healthPath?: string;
                  /** @description The Host header of the health check. Default: localhost and the port */
                  healthHost?: string;
                  /** @description How long the health check waits for an answer. Default: 5 */
                  healthTimeoutSeconds?: number;
                  /** @description Credentials in an https address are taken out of it, and sealed */
                  repository?: string;
                  build?: string[];
                  /** @default 3 */
                  settleSeconds: number;
                  /** @default 300 */
                  deadlineSeconds: number;
                  /**
                   * @description How long the app must be healthy before its spec counts as good
                   * @default 60
                   */
                  provenSeconds: number;
                  /**
                   * @description How long a job goes on watching the app's checks and alerts after its rollout
                   * @default 0
                   */
                  watchSeconds: number;
                }
              | {
                  /** @enum {string} */
                  kind: 'kubernetes';
                  /** @description Default: the default cluster */
                  cluster?: string;
                  namespace: string;
                  workload: string;
                  /** @description Default: the annotated default, else the first */
                  container?: string;
                  /** @description Act even where a controller may undo it */
                  allowManaged?: boolean;
                  /**
                   * @description What a job does if Argo CD or Flux would undo it. Default: refuse
                   * @enum {string}
                   */
                  gitops?: 'refuse' | 'pause';
                  /** @description How far an agent may scale and resize. Where one is missing: half, or twice, what a person or the manifest last set */
                  bounds?: {
                    minReplicas?: number;
                    maxReplicas?: number;
                    maxCpu?: string;
                    maxMemory?: string;
                  };
                  /** @description An agent may restore a spec from before an image or a migration that has run */
                  allowPastMigrations?: boolean;
                  /** @default 3 */
                  settleSeconds: number;
                  /** @default 300 */
                  deadlineSeconds: number;
                  /**
                   * @description How long the app must be healthy before its spec counts as good
                   * @default 60
                   */
                  provenSeconds: number;
                  /**
                   * @description How long a job goes on watching the app's checks and alerts after its rollout
                   * @default 0
                   */
                  watchSeconds: number;
                  /**
                   * @description In place of `settleSeconds`, if a container has no readiness probe. If only that is given, this is the same
                   * @default 30
                   */
                  unprobedSettleSeconds: number;
                };
            outdated?: {
              command: string[];
              settings: string[];
            };
            dependsOn: string[];
            unfitFor?: (
              'restart' | 'stop' | 'start' | 'deploy' | 'rollback' | 'restore' | 'scale' | 'resize'
            )[];
            /** Format: date-time */
            createdAt: string;
            lastExtension?: {
              actor:
                | {
                    /** @enum {string} */
                    type: 'agent';
                    agent: string;
                    connection: {
                      id: string;
                      name: string;
                    };
                  }
                | {
                    /** @enum {string} */
                    type: 'member';
                    id: string;
                    name: string;
                  }
                | {
                    /** @enum {string} */
                    type: 'system';
                  }
                | {
                    /** @enum {string} */
                    type: 'external';
                  };
              /** Format: date-time */
              at: string;
              note: string | null;
            };
            warning?: string;
          };
        };
      };
      /** @description An RFC 9457 problem */
      default: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['Problem'];
        };
      };
    };
  };
  get_app: {
    parameters: {
      query?: never;
      header?: never;
      path: {
        id: string;
      };
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description Get an app */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['App'];
        };
      };
      /** @description An RFC 9457 problem */
      default: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['Problem'];
        };
      };
    };
  };
  delete_app: {
    parameters: {
      query?: never;
      header?: never;
      path: {
        id: string;
      };
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description Delete an app and its secrets. An adopted workload keeps running */
      202: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': {
            job: components['schemas']['JobBrief'];
          };
        };
      };
      /** @description An RFC 9457 problem */
      default: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['Problem'];
        };
      };
    };
  };
  update_app: {
    parameters: {
      query?: never;
      header?: never;
      path: {
        id: string;
      };
      cookie?: never;
    };
    requestBody: {
      content: {
        'application/json': {
          name?: string;
          runtime?:
            | {
                /** @enum {string} */
                kind: 'process';
                command: string[];
                cwd?: string;
                port?: number;
                /** Format: starts_with */
                healthPath?: string;
                /** @description The Host header of the health check. Default: localhost and the port */
                healthHost?: string;
                /** @description How long the health check waits for an answer. Default: 5 */
                healthTimeoutSeconds?: number;
                /** @description Credentials in an https address are taken out of it, and sealed */
                repository?: string;
                build?: string[];
                /** @default 3 */
                settleSeconds?: number;
                /** @default 300 */
                deadlineSeconds?: number;
                /**
                 * @description How long the app must be healthy before its spec counts as good
                 * @default 60
                 */
                provenSeconds?: number;
                /**
                 * @description How long a job goes on watching the app's checks and alerts after its rollout
                 * @default 0
                 */
                watchSeconds?: number;
              }
            | {
                /** @enum {string} */
                kind: 'kubernetes';
                /** @description Default: the default cluster */
                cluster?: string;
                namespace: string;
                workload: string;
                /** @description Default: the annotated default, else the first */
                container?: string;
                /** @description Act even where a controller may undo it */
                allowManaged?: boolean;
                /**
                 * @description What a job does if Argo CD or Flux would undo it. Default: refuse
                 * @enum {string}
                 */
                gitops?: 'refuse' | 'pause';
                /** @description How far an agent may scale and resize. Where one is missing: half, or twice, what a person or the manifest last set */
                bounds?: {
                  minReplicas?: number;
                  maxReplicas?: number;
                  maxCpu?: string;
                  maxMemory?: string;
                };
                /** @description An agent may restore a spec from before an image or a migration that has run */
                allowPastMigrations?: boolean;
                /** @default 3 */
                settleSeconds?: number;
                /** @default 300 */
                deadlineSeconds?: number;
                /**
                 * @description How long the app must be healthy before its spec counts as good
                 * @default 60
                 */
                provenSeconds?: number;
                /**
                 * @description How long a job goes on watching the app's checks and alerts after its rollout
                 * @default 0
                 */
                watchSeconds?: number;
                /**
                 * @description In place of `settleSeconds`, if a container has no readiness probe. If only that is given, this is the same
                 * @default 30
                 */
                unprobedSettleSeconds?: number;
              };
          domains?: string[];
          /** @description Apps that it needs, beside those that its settings name. Each by id, path or unique name */
          dependsOn?: string[];
          /** @description For owners. Null takes it off */
          billing?: {
            plan?: string;
            /** @description In minor units, such as cents */
            monthlyPrice?: number;
            currency?: string;
            /** Format: date-time */
            periodEnd?: string | null;
            autoRenew?: boolean;
          } | null;
        };
      };
    };
    responses: {
      /** @description Change an app's name, domains, dependencies, billing, or runtime (from its next job) */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['App'];
        };
      };
      /** @description An RFC 9457 problem */
      default: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['Problem'];
        };
      };
    };
  };
  list_adoption_rules: {
    parameters: {
      query?: {
        limit?: number;
        cursor?: string;
      };
      header?: never;
      path?: never;
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description List adoption rules */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': {
            items: components['schemas']['AdoptionRule'][];
            next: string | null;
          };
        };
      };
      /** @description An RFC 9457 problem */
      default: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['Problem'];
        };
      };
    };
  };
  list_environment_adoption_rules: {
    parameters: {
      query?: {
        limit?: number;
        cursor?: string;
      };
      header?: never;
      path: {
        id: string;
      };
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description List an environment's adoption rules */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': {
            items: components['schemas']['AdoptionRule'][];
            next: string | null;
          };
        };
      };
      /** @description An RFC 9457 problem */
      default: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['Problem'];
        };
      };
    };
  };
  create_adoption_rule: {
    parameters: {
      query?: never;
      header?: never;
      path: {
        id: string;
      };
      cookie?: never;
    };
    requestBody: {
      content: {
        'application/json': {
          /** @description Default: the default cluster */
          cluster?: string;
          namespace: string;
          /** @description A label selector, such as tier=web */
          selector?: string;
          /** @description For the workloads that it adopts from now on */
          runtime?: {
            /** @enum {string} */
            kind?: 'kubernetes';
            /** @description Default: the annotated default, else the first */
            container?: string;
            /** @description Act even where a controller may undo it */
            allowManaged?: boolean;
            /**
             * @description What a job does if Argo CD or Flux would undo it. Default: refuse
             * @enum {string}
             */
            gitops?: 'refuse' | 'pause';
            /** @description How far an agent may scale and resize. Where one is missing: half, or twice, what a person or the manifest last set */
            bounds?: {
              minReplicas?: number;
              maxReplicas?: number;
              maxCpu?: string;
              maxMemory?: string;
            };
            /** @description An agent may restore a spec from before an image or a migration that has run */
            allowPastMigrations?: boolean;
            /** @default 3 */
            settleSeconds?: number;
            /** @default 300 */
            deadlineSeconds?: number;
            /**
             * @description How long the app must be healthy before its spec counts as good
             * @default 60
             */
            provenSeconds?: number;
            /**
             * @description How long a job goes on watching the app's checks and alerts after its rollout
             * @default 0
             */
            watchSeconds?: number;
            /**
             * @description In place of `settleSeconds`, if a container has no readiness probe. If only that is given, this is the same
             * @default 30
             */
            unprobedSettleSeconds?: number;
          };
          /** @description Workloads that it leaves alone. Deleting an app adds its workload */
          except?: string[];
          /** @description If the environment is given as project/environment, create whichever of the two is missing, with these settings. A refusal creates neither */
          createEnvironment?: {
            protected?: boolean;
            /** @description An app that goes down opens an incident */
            healthIncidents?: boolean;
            /** @description How many plans may wait for a person at once */
            openPlans?: number;
          };
        };
      };
    };
    responses: {
      /** @description Adopt a namespace's workloads, now and later */
      201: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['AdoptionRule'];
        };
      };
      /** @description An RFC 9457 problem */
      default: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['Problem'];
        };
      };
    };
  };
  get_adoption_rule: {
    parameters: {
      query?: never;
      header?: never;
      path: {
        id: string;
      };
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description Get an adoption rule */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['AdoptionRule'];
        };
      };
      /** @description An RFC 9457 problem */
      default: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['Problem'];
        };
      };
    };
  };
  delete_adoption_rule: {
    parameters: {
      query?: never;
      header?: never;
      path: {
        id: string;
      };
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description Delete an adoption rule. Its apps stay */
      204: {
        headers: {
          [name: string]: unknown;
        };
        content?: never;
      };
      /** @description An RFC 9457 problem */
      default: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['Problem'];
        };
      };
    };
  };
  update_adoption_rule: {
    parameters: {
      query?: never;
      header?: never;
      path: {
        id: string;
      };
      cookie?: never;
    };
    requestBody: {
      content: {
        'application/json': {
          /** @description For the workloads that it adopts from now on */
          runtime?: {
            /** @enum {string} */
            kind?: 'kubernetes';
            /** @description Default: the annotated default, else the first */
            container?: string;
            /** @description Act even where a controller may undo it */
            allowManaged?: boolean;
            /**
             * @description What a job does if Argo CD or Flux would undo it. Default: refuse
             * @enum {string}
             */
            gitops?: 'refuse' | 'pause';
            /** @description How far an agent may scale and resize. Where one is missing: half, or twice, what a person or the manifest last set */
            bounds?: {
              minReplicas?: number;
              maxReplicas?: number;
              maxCpu?: string;
              maxMemory?: string;
            };
            /** @description An agent may restore a spec from before an image or a migration that has run */
            allowPastMigrations?: boolean;
            /** @default 3 */
            settleSeconds?: number;
            /** @default 300 */
            deadlineSeconds?: number;
            /**
             * @description How long the app must be healthy before its spec counts as good
             * @default 60
             */
            provenSeconds?: number;
            /**
             * @description How long a job goes on watching the app's checks and alerts after its rollout
             * @default 0
             */
            watchSeconds?: number;
            /**
             * @description In place of `settleSeconds`, if a container has no readiness probe. If only that is given, this is the same
             * @default 30
             */
            unprobedSettleSeconds?: number;
          };
          /** @description Workloads that it leaves alone. Deleting an app adds its workload */
          except?: string[];
        };
      };
    };
    responses: {
      /** @description Change an adoption rule's settings or exceptions */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['AdoptionRule'];
        };
      };
      /** @description An RFC 9457 problem */
      default: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['Problem'];
        };
      };
    };
  };
  list_overrides: {
    parameters: {
      query?: {
        limit?: number;
        cursor?: string;
        /** @description Id, path (project/environment/app) or unique name */
        app?: string;
      };
      header?: never;
      path?: never;
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description List Belay's changes that the next upgrade or sync would undo */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': {
            items: components['schemas']['Override'][];
            next: string | null;
          };
        };
      };
      /** @description An RFC 9457 problem */
      default: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['Problem'];
        };
      };
    };
  };
  list_paused_syncs: {
    parameters: {
      query?: {
        limit?: number;
        cursor?: string;
        /** @description Id, path (project/environment/app) or unique name */
        app?: string;
      };
      header?: never;
      path?: never;
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description List the syncs of Argo CD and Flux that Belay has paused */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': {
            items: components['schemas']['PausedSync'][];
            next: string | null;
          };
        };
      };
      /** @description An RFC 9457 problem */
      default: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['Problem'];
        };
      };
    };
  };
  resume_sync: {
    parameters: {
      query?: never;
      header?: never;
      path: {
        id: string;
      };
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description Resume the sync that Belay has paused for an app */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': {
            objects: string[];
            summary: string;
          };
        };
      };
      /** @description An RFC 9457 problem */
      default: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['Problem'];
        };
      };
    };
  };
  list_clusters: {
    parameters: {
      query?: {
        limit?: number;
        cursor?: string;
      };
      header?: never;
      path?: never;
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description List the clusters that Belay can reach */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': {
            items: {
              name: string;
              default: boolean;
            }[];
            next: string | null;
          };
        };
      };
      /** @description An RFC 9457 problem */
      default: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['Problem'];
        };
      };
    };
  };
  list_workloads: {
    parameters: {
      query: {
        cluster?: string;
        namespace: string;
        /** @description A label selector, such as tier=web */
        selector?: string;
        limit?: number;
        cursor?: string;
      };
      header?: never;
      path?: never;
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description List a namespace's workloads */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': {
            items: components['schemas']['Workload'][];
            next: string | null;
            leftOut?: {
              workload: string;
              why: string;
            }[];
            notSeen?: string[];
          };
        };
      };
      /** @description An RFC 9457 problem */
      default: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['Problem'];
        };
      };
    };
  };
  act_on_app: {
    parameters: {
      query?: never;
      header?: never;
      path: {
        id: string;
      };
      cookie?: never;
    };
    requestBody: {
      content: {
        'application/json': {
          /** @enum {string} */
          action:
            'restart' | 'stop' | 'start' | 'deploy' | 'rollback' | 'restore' | 'scale' | 'resize';
          /** @description Image tag or digest; git branch, tag or commit */
          version?: string;
          /** @description A successful job, whose version to return to */
          toJob?: string;
          /** @description Only this one instance */
          instance?: string;
          /** @description A change's id */
          before?: string;
          replicas?: number;
          container?: string;
          cpuRequest?: string;
          cpuLimit?: string;
          memoryRequest?: string;
          memoryLimit?: string;
          /** @description Only say what it would do */
          dryRun?: boolean;
          /** @description With `stop`: no agent can start it again */
          hold?: boolean;
          /** @description Why, for people, in at most 200 characters */
          note?: string;
        };
      };
    };
    responses: {
      /** @description Deploy, roll back, restart, stop, start, restore, scale or resize an app */
      202: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json':
            components['schemas']['ActionAnswer'] | components['schemas']['DryRunAnswer'];
        };
      };
      /** @description An RFC 9457 problem */
      default: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['Problem'];
        };
      };
    };
  };
  get_rollback: {
    parameters: {
      query?: never;
      header?: never;
      path: {
        id: string;
      };
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description Get the version that a rollback would return to */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': {
            target: {
              version: string;
              /** @description A successful job, whose version to return to */
              toJob: string;
            } | null;
          };
        };
      };
      /** @description An RFC 9457 problem */
      default: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['Problem'];
        };
      };
    };
  };
  list_app_deployments: {
    parameters: {
      query?: {
        kind?:
          | 'restart'
          | 'stop'
          | 'start'
          | 'env'
          | 'deploy'
          | 'rollback'
          | 'restore'
          | 'scale'
          | 'resize'
          | 'undo'
          | 'delete';
        status?: 'queued' | 'running' | 'succeeded' | 'failed' | 'reverted' | 'cancelled';
        connection?: string;
        /** @description A member's or a connection's id, `system` for Belay, or `external` for another source */
        actor?: string;
        /** @description Part of the job's id, version, note or summary, its app's path or its actor's name */
        search?: string;
        limit?: number;
        cursor?: string;
      };
      header?: never;
      path: {
        id: string;
      };
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description List an app's jobs */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': {
            items: components['schemas']['Job'][];
            next: string | null;
          };
        };
      };
      /** @description An RFC 9457 problem */
      default: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['Problem'];
        };
      };
    };
  };
  list_deployments: {
    parameters: {
      query?: {
        kind?:
          | 'restart'
          | 'stop'
          | 'start'
          | 'env'
          | 'deploy'
          | 'rollback'
          | 'restore'
          | 'scale'
          | 'resize'
          | 'undo'
          | 'delete';
        status?: 'queued' | 'running' | 'succeeded' | 'failed' | 'reverted' | 'cancelled';
        connection?: string;
        /** @description A member's or a connection's id, `system` for Belay, or `external` for another source */
        actor?: string;
        /** @description Part of the job's id, version, note or summary, its app's path or its actor's name */
        search?: string;
        limit?: number;
        cursor?: string;
      };
      header?: never;
      path?: never;
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description List all apps' jobs */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': {
            items: components['schemas']['FeedJob'][];
            next: string | null;
          };
        };
      };
      /** @description An RFC 9457 problem */
      default: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['Problem'];
        };
      };
    };
  };
  get_deployment: {
    parameters: {
      query?: {
        /** @description Wait up to this long (25 at most) for it to end */
        waitSeconds?: number;
      };
      header?: never;
      path: {
        id: string;
      };
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description Get a job */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['Job'];
        };
      };
      /** @description An RFC 9457 problem */
      default: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['Problem'];
        };
      };
    };
  };
  cancel_deployment: {
    parameters: {
      query?: never;
      header?: never;
      path: {
        id: string;
      };
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description Cancel a job, and put back what ran */
      202: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['ActionAnswer'];
        };
      };
      /** @description An RFC 9457 problem */
      default: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['Problem'];
        };
      };
    };
  };
  get_build: {
    parameters: {
      query?: never;
      header?: never;
      path: {
        id: string;
      };
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description Get the names of an app's build arguments, and whether it has git credentials */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['Build'];
        };
      };
      /** @description An RFC 9457 problem */
      default: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['Problem'];
        };
      };
    };
  };
  set_build_arguments: {
    parameters: {
      query?: never;
      header?: never;
      path: {
        id: string;
      };
      cookie?: never;
    };
    requestBody: {
      content: {
        'application/json': {
          /** @default [] */
          set?: {
            name: string;
            value: string;
          }[];
          /** @default [] */
          remove?: string[];
        };
      };
    };
    responses: {
      /** @description Set and remove secret build arguments, for the next deploy */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['Build'];
        };
      };
      /** @description An RFC 9457 problem */
      default: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['Problem'];
        };
      };
    };
  };
  list_plans: {
    parameters: {
      query?: {
        limit?: number;
        cursor?: string;
        status?: 'open' | 'applying' | 'applied' | 'failed' | 'replaced' | 'dismissed';
      };
      header?: never;
      path?: never;
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description List plans */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': {
            items: components['schemas']['Plan'][];
            next: string | null;
          };
        };
      };
      /** @description An RFC 9457 problem */
      default: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['Problem'];
        };
      };
    };
  };
  get_plan: {
    parameters: {
      query?: {
        /** @description With the proposed values, for those who may apply it */
        values?: string;
      };
      header?: never;
      path: {
        id: string;
      };
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description Get a plan. Seeing the values that an open one proposes goes on the record */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['Plan'];
        };
      };
      /** @description An RFC 9457 problem */
      default: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['Problem'];
        };
      };
    };
  };
  apply_plan: {
    parameters: {
      query?: never;
      header?: never;
      path: {
        id: string;
      };
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description Apply a plan: its steps run in order */
      202: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['Plan'];
        };
      };
      /** @description An RFC 9457 problem */
      default: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['Problem'];
        };
      };
    };
  };
  dismiss_plan: {
    parameters: {
      query?: never;
      header?: never;
      path: {
        id: string;
      };
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description Dismiss a plan */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['Plan'];
        };
      };
      /** @description An RFC 9457 problem */
      default: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['Problem'];
        };
      };
    };
  };
  get_preview_settings: {
    parameters: {
      query?: never;
      header?: never;
      path: {
        id: string;
      };
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description Get an app's preview settings, without values */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['PreviewSettings'];
        };
      };
      /** @description An RFC 9457 problem */
      default: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['Problem'];
        };
      };
    };
  };
  configure_previews: {
    parameters: {
      query?: never;
      header?: never;
      path: {
        id: string;
      };
      cookie?: never;
    };
    requestBody: {
      content: {
        'application/json': {
          enabled?: boolean;
          limit?: number;
          lifetimeHours?: number;
          /** @description On Kubernetes: each preview gets an Ingress for a subdomain of this */
          baseUrl?: string | null;
          /** @default [] */
          set?: {
            name: string;
            value: string;
          }[];
          /** @default [] */
          remove?: string[];
        };
      };
    };
    responses: {
      /** @description Turn previews on or off, and set their limits and variables */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['PreviewSettings'];
        };
      };
      /** @description An RFC 9457 problem */
      default: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['Problem'];
        };
      };
    };
  };
  list_previews: {
    parameters: {
      query?: {
        limit?: number;
        cursor?: string;
      };
      header?: never;
      path: {
        id: string;
      };
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description List an app's previews */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': {
            items: components['schemas']['App'][];
            next: string | null;
          };
        };
      };
      /** @description An RFC 9457 problem */
      default: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['Problem'];
        };
      };
    };
  };
  create_preview: {
    parameters: {
      query?: never;
      header?: never;
      path: {
        id: string;
      };
      cookie?: never;
    };
    requestBody: {
      content: {
        'application/json': {
          /** @description Why, for people, in at most 200 characters */
          note?: string;
          /** @description Image tag or digest; git branch, tag or commit */
          version: string;
        };
      };
    };
    responses: {
      /** @description Run another version beside an app */
      202: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['PreviewAnswer'];
        };
      };
      /** @description An RFC 9457 problem */
      default: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['Problem'];
        };
      };
    };
  };
  extend_preview: {
    parameters: {
      query?: never;
      header?: never;
      path: {
        id: string;
      };
      cookie?: never;
    };
    requestBody: {
      content: {
        'application/json': {
          /** @description Why, for people, in at most 200 characters */
          note?: string;
          /** @description Default: the app's lifetime */
          hours?: number;
        };
      };
    };
    responses: {
      /** @description Put off a preview's expiry */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['PreviewAnswer'];
        };
      };
      /** @description An RFC 9457 problem */
      default: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['Problem'];
        };
      };
    };
  };
  redeploy_preview: {
    parameters: {
      query?: never;
      header?: never;
      path: {
        id: string;
      };
      cookie?: never;
    };
    requestBody: {
      content: {
        'application/json': {
          /** @description Why, for people, in at most 200 characters */
          note?: string;
          /** @description Image tag or digest; git branch, tag or commit */
          version?: string;
        };
      };
    };
    responses: {
      /** @description Deploy a version to a preview */
      202: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['PreviewAnswer'];
        };
      };
      /** @description An RFC 9457 problem */
      default: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['Problem'];
        };
      };
    };
  };
  delete_preview: {
    parameters: {
      query?: never;
      header?: never;
      path: {
        id: string;
      };
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description Delete a preview, and all that it made */
      202: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['PreviewAnswer'];
        };
      };
      /** @description An RFC 9457 problem */
      default: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['Problem'];
        };
      };
    };
  };
  undo_agent_changes: {
    parameters: {
      query?: never;
      header?: never;
      path: {
        id: string;
      };
      cookie?: never;
    };
    requestBody: {
      content: {
        'application/json': {
          /** @description The id of the agent's connection */
          connection: string;
          /** @description ISO time, or an age: 30s, 15m, 2h, 1d */
          since: string;
          /** @description Only say what it would do */
          dryRun?: boolean;
          /** @description Why, for people, in at most 200 characters */
          note?: string;
        };
      };
    };
    responses: {
      /** @description Undo an agent's env changes, deploys, stops, starts and repairs of an app since a time */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['AgentUndoAnswer'];
        };
      };
      /** @description An RFC 9457 problem */
      default: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['Problem'];
        };
      };
    };
  };
  list_env_vars: {
    parameters: {
      query?: never;
      header?: never;
      path: {
        id: string;
      };
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description List an app's env vars, without values */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['EnvVars'];
        };
      };
      /** @description An RFC 9457 problem */
      default: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['Problem'];
        };
      };
    };
  };
  set_env_vars: {
    parameters: {
      query?: never;
      header?: never;
      path: {
        id: string;
      };
      cookie?: never;
    };
    requestBody: {
      content: {
        'application/json': {
          /** @default [] */
          set?: {
            name: string;
            value: string;
            plain?: boolean;
            locked?: boolean;
          }[];
          /** @default [] */
          remove?: string[];
          /** @description Why, for people, in at most 200 characters */
          note?: string;
        };
      };
    };
    responses: {
      /** @description Set and remove env vars, as one change */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['EnvAnswer'];
        };
      };
      /** @description An RFC 9457 problem */
      default: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['Problem'];
        };
      };
    };
  };
  list_env_changes: {
    parameters: {
      query?: {
        limit?: number;
        cursor?: string;
      };
      header?: never;
      path: {
        id: string;
      };
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description List recent env changes */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': {
            items: components['schemas']['EnvChange'][];
            next: string | null;
          };
        };
      };
      /** @description An RFC 9457 problem */
      default: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['Problem'];
        };
      };
    };
  };
  undo_env_change: {
    parameters: {
      query?: never;
      header?: never;
      path: {
        id: string;
        envVersion: number;
      };
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description Undo an env change */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['EnvAnswer'];
        };
      };
      /** @description An RFC 9457 problem */
      default: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['Problem'];
        };
      };
    };
  };
  mark_env_var: {
    parameters: {
      query?: never;
      header?: never;
      path: {
        id: string;
        name: string;
      };
      cookie?: never;
    };
    requestBody: {
      content: {
        'application/json': {
          plain?: boolean;
          locked?: boolean;
          /** @description With `plain`: if the variable is not set, it is plain once it is */
          ahead?: boolean;
        };
      };
    };
    responses: {
      /** @description Mark a variable plain, or lock its name against agents */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['EnvVars'];
        };
      };
      /** @description An RFC 9457 problem */
      default: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['Problem'];
        };
      };
    };
  };
  reveal_env_var: {
    parameters: {
      query?: never;
      header?: never;
      path: {
        id: string;
        name: string;
      };
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description Reveal a variable's value, on the record */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': {
            name: string;
            value: string;
          };
        };
      };
      /** @description An RFC 9457 problem */
      default: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['Problem'];
        };
      };
    };
  };
  attach_database: {
    parameters: {
      query?: never;
      header?: never;
      path: {
        id: string;
        name: string;
      };
      cookie?: never;
    };
    requestBody: {
      content: {
        'application/json': {
          variables: {
            name: string;
            value: string;
          }[];
        };
      };
    };
    responses: {
      /** @description Attach a database: a name, and the variables that it brings */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['EnvAnswer'];
        };
      };
      /** @description An RFC 9457 problem */
      default: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['Problem'];
        };
      };
    };
  };
  detach_database: {
    parameters: {
      query?: never;
      header?: never;
      path: {
        id: string;
        name: string;
      };
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description Detach a database, and remove its variables */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['EnvAnswer'];
        };
      };
      /** @description An RFC 9457 problem */
      default: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['Problem'];
        };
      };
    };
  };
  get_app_logs: {
    parameters: {
      query?: {
        /** @description Last lines, at most 1000 */
        lines?: number;
        /** @description ISO time, or an age: 30s, 15m, 2h, 1d */
        since?: string;
        /** @description Only lines with this text */
        search?: string;
        previous?: string;
        /** @description One of `instances`, or "all" to merge them by time */
        instance?: string;
        container?: string;
      };
      header?: never;
      path: {
        id: string;
      };
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description Read an app's logs, masked */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['Logs'];
        };
      };
      /** @description An RFC 9457 problem */
      default: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['Problem'];
        };
      };
    };
  };
  get_deployment_logs: {
    parameters: {
      query?: {
        /** @description Last lines, at most 1000 */
        lines?: number;
        /** @description Only lines with this text */
        search?: string;
      };
      header?: never;
      path: {
        id: string;
      };
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description Read a job's logs, masked */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['Logs'];
        };
      };
      /** @description An RFC 9457 problem */
      default: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['Problem'];
        };
      };
    };
  };
  diagnose_app: {
    parameters: {
      query?: never;
      header?: never;
      path: {
        id: string;
      };
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description Find out why an app is not working */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['Diagnosis'];
        };
      };
      /** @description An RFC 9457 problem */
      default: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['Problem'];
        };
      };
    };
  };
  describe_app: {
    parameters: {
      query?: never;
      header?: never;
      path: {
        id: string;
      };
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description Show how an app runs: instances, containers, Services and config */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['Description'];
        };
      };
      /** @description An RFC 9457 problem */
      default: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['Problem'];
        };
      };
    };
  };
  list_changes: {
    parameters: {
      query?: {
        /** @description Id, path (project/environment/app) or unique name */
        app?: string;
        /** @description ISO time, or an age: 30s, 15m, 2h, 1d */
        since?: string;
        /** @description Part of the app's path, or of the name of who or what made the change */
        search?: string;
        limit?: number;
        cursor?: string;
      };
      header?: never;
      path?: never;
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description List what changed in all apps, through Belay or outside it */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': {
            items: components['schemas']['Change'][];
            next: string | null;
            notSeen?: string[];
          };
        };
      };
      /** @description An RFC 9457 problem */
      default: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['Problem'];
        };
      };
    };
  };
  list_app_changes: {
    parameters: {
      query?: {
        /** @description ISO time, or an age: 30s, 15m, 2h, 1d */
        since?: string;
        /** @description Part of the app's path, or of the name of who or what made the change */
        search?: string;
        limit?: number;
        cursor?: string;
      };
      header?: never;
      path: {
        id: string;
      };
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description List an app's changes */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': {
            items: components['schemas']['Change'][];
            next: string | null;
            notSeen?: string[];
          };
        };
      };
      /** @description An RFC 9457 problem */
      default: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['Problem'];
        };
      };
    };
  };
  list_connections: {
    parameters: {
      query?: {
        limit?: number;
        cursor?: string;
      };
      header?: never;
      path?: never;
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description List connections */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': {
            items: components['schemas']['Connection'][];
            next: string | null;
          };
        };
      };
      /** @description An RFC 9457 problem */
      default: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['Problem'];
        };
      };
    };
  };
  create_connection: {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    requestBody: {
      content: {
        'application/json': {
          agent: string;
          name: string;
          /**
           * @default reader
           * @enum {string}
           */
          role?: 'reader' | 'operator' | 'deployer' | 'maintainer' | 'responder' | 'caller';
          /** @default {} */
          grant?: {
            /** @default [] */
            projects?: string[];
            /** @default [] */
            environments?: string[];
            /** @default [] */
            apps?: string[];
            /** @default [] */
            models?: string[];
          };
          /** @default {} */
          limits?: {
            callsPerMinute?: number;
            readsPerMinute?: number;
            readBurst?: number;
            writesPerMinute?: number;
            writeBurst?: number;
            changesPerHour?: number;
          };
        };
      };
    };
    responses: {
      /** @description Connect an agent */
      201: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': {
            id: string;
            agent: string;
            name: string;
            /** @enum {string} */
            role: 'reader' | 'operator' | 'deployer' | 'maintainer' | 'responder' | 'caller';
            grant: {
              /** @default [] */
              projects: string[];
              /** @default [] */
              environments: string[];
              /** @default [] */
              apps: string[];
              /** @default [] */
              models: string[];
            };
            limits: {
              callsPerMinute: number;
              readsPerMinute: number;
              readBurst: number;
              writesPerMinute: number;
              writeBurst: number;
              changesPerHour: number;
            };
            oauth: {
              operateRequested: boolean;
              repairRequested?: boolean;
            } | null;
            /** @enum {string} */
            status: 'active' | 'frozen' | 'suspended' | 'revoked';
            /** Format: date-time */
            frozenAt: string | null;
            passedLimit: number | null;
            makerSuspended: boolean;
            changesLastHour: number;
            rateLimitedLastHour: number;
            createdBy: string;
            /** Format: date-time */
            createdAt: string;
            /** @description Shown this once */
            key: string;
          };
        };
      };
      /** @description An RFC 9457 problem */
      default: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['Problem'];
        };
      };
    };
  };
  get_connection: {
    parameters: {
      query?: never;
      header?: never;
      path: {
        id: string;
      };
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description Get a connection */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['Connection'];
        };
      };
      /** @description An RFC 9457 problem */
      default: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['Problem'];
        };
      };
    };
  };
  update_connection: {
    parameters: {
      query?: never;
      header?: never;
      path: {
        id: string;
      };
      cookie?: never;
    };
    requestBody: {
      content: {
        'application/json': {
          name?: string;
          /** @enum {string} */
          role?: 'reader' | 'operator' | 'deployer' | 'maintainer' | 'responder' | 'caller';
          grant?: {
            /** @default [] */
            projects?: string[];
            /** @default [] */
            environments?: string[];
            /** @default [] */
            apps?: string[];
            /** @default [] */
            models?: string[];
          };
          limits?: {
            callsPerMinute?: number;
            readsPerMinute?: number;
            readBurst?: number;
            writesPerMinute?: number;
            writeBurst?: number;
            changesPerHour?: number;
          };
        };
      };
    };
    responses: {
      /** @description Change a connection's name, role, grant or limits */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['Connection'];
        };
      };
      /** @description An RFC 9457 problem */
      default: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['Problem'];
        };
      };
    };
  };
  suspend_connection: {
    parameters: {
      query?: never;
      header?: never;
      path: {
        id: string;
      };
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description Suspend a connection */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['Connection'];
        };
      };
      /** @description An RFC 9457 problem */
      default: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['Problem'];
        };
      };
    };
  };
  resume_connection: {
    parameters: {
      query?: never;
      header?: never;
      path: {
        id: string;
      };
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description Resume a suspended connection */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['Connection'];
        };
      };
      /** @description An RFC 9457 problem */
      default: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['Problem'];
        };
      };
    };
  };
  revoke_connection: {
    parameters: {
      query?: never;
      header?: never;
      path: {
        id: string;
      };
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description Revoke a connection, for good */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['Connection'];
        };
      };
      /** @description An RFC 9457 problem */
      default: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['Problem'];
        };
      };
    };
  };
  lift_freeze: {
    parameters: {
      query?: never;
      header?: never;
      path: {
        id: string;
      };
      cookie?: never;
    };
    requestBody: {
      content: {
        'application/json': {
          /** @description A member who uses single sign-on leaves it out, and first signs in again: `POST /sso/confirm` */
          password?: string;
        };
      };
    };
    responses: {
      /** @description Lift a freeze, with your password or a new sign-in */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['Connection'];
        };
      };
      /** @description An RFC 9457 problem */
      default: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['Problem'];
        };
      };
    };
  };
  get_agents_status: {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description Say whether all agents are paused */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['AgentsStatus'];
        };
      };
      /** @description An RFC 9457 problem */
      default: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['Problem'];
        };
      };
    };
  };
  pause_agents: {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description Refuse every agent's changes */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['AgentsStatus'];
        };
      };
      /** @description An RFC 9457 problem */
      default: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['Problem'];
        };
      };
    };
  };
  resume_agents: {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    requestBody: {
      content: {
        'application/json': {
          /** @description A member who uses single sign-on leaves it out, and first signs in again: `POST /sso/confirm` */
          password?: string;
        };
      };
    };
    responses: {
      /** @description Let agents make changes again, with your password or a new sign-in */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['AgentsStatus'];
        };
      };
      /** @description An RFC 9457 problem */
      default: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['Problem'];
        };
      };
    };
  };
  get_consent: {
    parameters: {
      query?: never;
      header?: never;
      path: {
        uid: string;
      };
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description See what an OAuth client asks for */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['Consent'];
        };
      };
      /** @description An RFC 9457 problem */
      default: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['Problem'];
        };
      };
    };
  };
  give_consent: {
    parameters: {
      query?: never;
      header?: never;
      path: {
        uid: string;
      };
      cookie?: never;
    };
    requestBody: {
      content: {
        'application/json': {
          agent: string;
          name: string;
          /**
           * @default reader
           * @enum {string}
           */
          role?: 'reader' | 'operator' | 'deployer' | 'maintainer' | 'responder' | 'caller';
          /** @default {} */
          grant?: {
            /** @default [] */
            projects?: string[];
            /** @default [] */
            environments?: string[];
            /** @default [] */
            apps?: string[];
            /** @default [] */
            models?: string[];
          };
        };
      };
    };
    responses: {
      /** @description Let an OAuth client in, as a new connection */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': {
            redirectTo: string;
          };
        };
      };
      /** @description An RFC 9457 problem */
      default: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['Problem'];
        };
      };
    };
  };
  deny_consent: {
    parameters: {
      query?: never;
      header?: never;
      path: {
        uid: string;
      };
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description Turn an OAuth client away */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': {
            redirectTo: string;
          };
        };
      };
      /** @description An RFC 9457 problem */
      default: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['Problem'];
        };
      };
    };
  };
  list_agent_keys: {
    parameters: {
      query?: {
        limit?: number;
        cursor?: string;
      };
      header?: never;
      path: {
        id: string;
      };
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description List a connection's keys */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': {
            items: components['schemas']['Key'][];
            next: string | null;
          };
        };
      };
      /** @description An RFC 9457 problem */
      default: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['Problem'];
        };
      };
    };
  };
  create_agent_key: {
    parameters: {
      query?: never;
      header?: never;
      path: {
        id: string;
      };
      cookie?: never;
    };
    requestBody: {
      content: {
        'application/json': {
          name?: string;
          /** @default false */
          readOnly?: boolean;
          /** Format: date-time */
          expiresAt?: string | null;
        };
      };
    };
    responses: {
      /** @description Add a key to a connection */
      201: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': {
            id: string;
            name: string | null;
            hint: string;
            readOnly: boolean;
            guards?: boolean;
            /** @enum {string} */
            status: 'active' | 'disabled' | 'expired' | 'revoked';
            /** Format: date-time */
            expiresAt: string | null;
            /** Format: date-time */
            createdAt: string;
            /** @description Shown this once */
            key: string;
          };
        };
      };
      /** @description An RFC 9457 problem */
      default: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['Problem'];
        };
      };
    };
  };
  revoke_agent_key: {
    parameters: {
      query?: never;
      header?: never;
      path: {
        id: string;
        keyId: string;
      };
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description Revoke a connection's key */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['Key'];
        };
      };
      /** @description An RFC 9457 problem */
      default: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['Problem'];
        };
      };
    };
  };
  update_agent_key: {
    parameters: {
      query?: never;
      header?: never;
      path: {
        id: string;
        keyId: string;
      };
      cookie?: never;
    };
    requestBody: {
      content: {
        'application/json': {
          /** @enum {string} */
          status: 'active' | 'disabled' | 'revoked';
        };
      };
    };
    responses: {
      /** @description Disable, enable or revoke a connection's key */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['Key'];
        };
      };
      /** @description An RFC 9457 problem */
      default: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['Problem'];
        };
      };
    };
  };
  list_personal_keys: {
    parameters: {
      query?: {
        limit?: number;
        cursor?: string;
      };
      header?: never;
      path?: never;
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description List your keys */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': {
            items: components['schemas']['Key'][];
            next: string | null;
          };
        };
      };
      /** @description An RFC 9457 problem */
      default: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['Problem'];
        };
      };
    };
  };
  create_personal_key: {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    requestBody: {
      content: {
        'application/json': {
          name?: string;
          /** @default false */
          readOnly?: boolean;
          /** Format: date-time */
          expiresAt?: string | null;
          /**
           * @description Whether it may loosen a guard: unprotect an environment, unlock a name, and so on
           * @default true
           */
          guards?: boolean;
        };
      };
    };
    responses: {
      /** @description Make a key for scripts */
      201: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': {
            id: string;
            name: string | null;
            hint: string;
            readOnly: boolean;
            guards?: boolean;
            /** @enum {string} */
            status: 'active' | 'disabled' | 'expired' | 'revoked';
            /** Format: date-time */
            expiresAt: string | null;
            /** Format: date-time */
            createdAt: string;
            /** @description Shown this once */
            key: string;
          };
        };
      };
      /** @description An RFC 9457 problem */
      default: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['Problem'];
        };
      };
    };
  };
  revoke_personal_key: {
    parameters: {
      query?: never;
      header?: never;
      path: {
        id: string;
      };
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description Revoke one of your keys */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['Key'];
        };
      };
      /** @description An RFC 9457 problem */
      default: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['Problem'];
        };
      };
    };
  };
  list_audit: {
    parameters: {
      query?: {
        connection?: string;
        member?: string;
        outcome?: 'succeeded' | 'refused' | 'failed';
        tool?: string;
        reason?: string;
        target?: string;
        callId?: string;
        since?: string;
        until?: string;
        limit?: number;
        cursor?: string;
      };
      header?: never;
      path?: never;
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description List audit rows */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': {
            items: components['schemas']['AuditRow'][];
            next: string | null;
          };
        };
      };
      /** @description An RFC 9457 problem */
      default: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['Problem'];
        };
      };
    };
  };
  count_calls: {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description Count agents' calls in each of the last 24 hours */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': {
            items: components['schemas']['CallCounts'][];
            next: string | null;
          };
        };
      };
      /** @description An RFC 9457 problem */
      default: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['Problem'];
        };
      };
    };
  };
  export_audit: {
    parameters: {
      query?: {
        connection?: string;
        member?: string;
        outcome?: 'succeeded' | 'refused' | 'failed';
        tool?: string;
        reason?: string;
        target?: string;
        callId?: string;
        since?: string;
        until?: string;
        format?: 'jsonl' | 'csv';
      };
      header?: never;
      path?: never;
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description Download audit rows as JSON Lines or CSV */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content?: never;
      };
      /** @description An RFC 9457 problem */
      default: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['Problem'];
        };
      };
    };
  };
  verify_audit: {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description Check the audit log's hash chain */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['ChainReport'];
        };
      };
      /** @description An RFC 9457 problem */
      default: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['Problem'];
        };
      };
    };
  };
  list_names: {
    parameters: {
      query: {
        /** @description At most 100 ids, with commas between them */
        ids: string;
      };
      header?: never;
      path?: never;
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description Look up the names of ids of any kind, deleted apps too */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': {
            items: components['schemas']['Named'][];
            next: string | null;
          };
        };
      };
      /** @description An RFC 9457 problem */
      default: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['Problem'];
        };
      };
    };
  };
  list_channels: {
    parameters: {
      query?: {
        limit?: number;
        cursor?: string;
      };
      header?: never;
      path?: never;
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description List notification channels */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': {
            items: components['schemas']['Channel'][];
            next: string | null;
          };
        };
      };
      /** @description An RFC 9457 problem */
      default: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['Problem'];
        };
      };
    };
  };
  create_channel: {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    requestBody: {
      content: {
        'application/json':
          | {
              /** @enum {string} */
              kind: 'email';
              /**
               * @description Empty for the organization's owners
               * @default []
               */
              to?: string[];
              name: string;
              /**
               * @default [
               *       "connection.frozen",
               *       "connection.rate-limited",
               *       "job.failed",
               *       "plan.requested",
               *       "incident.opened",
               *       "incident.escalated",
               *       "incident.resolved",
               *       "app.unpaid",
               *       "app.expired",
               *       "override.lost",
               *       "sync.paused"
               *     ]
               */
              events?: (
                | 'connection.frozen'
                | 'connection.rate-limited'
                | 'job.failed'
                | 'plan.requested'
                | 'incident.opened'
                | 'incident.escalated'
                | 'incident.resolved'
                | 'app.unpaid'
                | 'app.expired'
                | 'override.lost'
                | 'sync.paused'
              )[];
            }
          | {
              /** @enum {string} */
              kind: 'slack' | 'webhook';
              /** Format: uri */
              url: string;
              name: string;
              /**
               * @default [
               *       "connection.frozen",
               *       "connection.rate-limited",
               *       "job.failed",
               *       "plan.requested",
               *       "incident.opened",
               *       "incident.escalated",
               *       "incident.resolved",
               *       "app.unpaid",
               *       "app.expired",
               *       "override.lost",
               *       "sync.paused"
               *     ]
               */
              events?: (
                | 'connection.frozen'
                | 'connection.rate-limited'
                | 'job.failed'
                | 'plan.requested'
                | 'incident.opened'
                | 'incident.escalated'
                | 'incident.resolved'
                | 'app.unpaid'
                | 'app.expired'
                | 'override.lost'
                | 'sync.paused'
              )[];
            }
          | {
              /** @enum {string} */
              kind: 'pagerduty';
              name: string;
              /**
               * @default [
               *       "incident.escalated"
               *     ]
               */
              events?: (
                | 'connection.frozen'
                | 'connection.rate-limited'
                | 'job.failed'
                | 'plan.requested'
                | 'incident.opened'
                | 'incident.escalated'
                | 'incident.resolved'
                | 'app.unpaid'
                | 'app.expired'
                | 'override.lost'
                | 'sync.paused'
              )[];
              routingKey: string;
              /**
               * Format: uri
               * @default https://events.pagerduty.com/v2/enqueue
               */
              url?: string;
            };
      };
    };
    responses: {
      /** @description Add a notification channel */
      201: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': {
            id: string;
            /** @enum {string} */
            kind: 'email' | 'slack' | 'webhook' | 'pagerduty';
            name: string;
            events: (
              | 'connection.frozen'
              | 'connection.rate-limited'
              | 'job.failed'
              | 'plan.requested'
              | 'incident.opened'
              | 'incident.escalated'
              | 'incident.resolved'
              | 'app.unpaid'
              | 'app.expired'
              | 'override.lost'
              | 'sync.paused'
            )[];
            to: string[];
            host: string | null;
            /** @description Set while a message has not got through, and no later one has */
            failure?: {
              error: string;
              /** Format: date-time */
              since: string;
            };
            /** Format: date-time */
            createdAt: string;
            /** @description A webhook's signing secret, shown this once */
            secret?: string;
          };
        };
      };
      /** @description An RFC 9457 problem */
      default: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['Problem'];
        };
      };
    };
  };
  delete_channel: {
    parameters: {
      query?: never;
      header?: never;
      path: {
        id: string;
      };
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description Delete a channel */
      204: {
        headers: {
          [name: string]: unknown;
        };
        content?: never;
      };
      /** @description An RFC 9457 problem */
      default: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['Problem'];
        };
      };
    };
  };
  update_channel: {
    parameters: {
      query?: never;
      header?: never;
      path: {
        id: string;
      };
      cookie?: never;
    };
    requestBody: {
      content: {
        'application/json': {
          name?: string;
          events?: (
            | 'connection.frozen'
            | 'connection.rate-limited'
            | 'job.failed'
            | 'plan.requested'
            | 'incident.opened'
            | 'incident.escalated'
            | 'incident.resolved'
            | 'app.unpaid'
            | 'app.expired'
            | 'override.lost'
            | 'sync.paused'
          )[];
          /** @description Empty for the organization's owners */
          to?: string[];
          /**
           * Format: uri
           * @description For PagerDuty it needs `routingKey` too. A webhook's signing secret stays
           */
          url?: string;
          routingKey?: string;
        };
      };
    };
    responses: {
      /** @description Change a channel's name, subscriptions, recipients or secrets */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['Channel'];
        };
      };
      /** @description An RFC 9457 problem */
      default: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['Problem'];
        };
      };
    };
  };
  test_channel: {
    parameters: {
      query?: never;
      header?: never;
      path: {
        id: string;
      };
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description Send a test through a channel */
      202: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': Record<string, never>;
        };
      };
      /** @description An RFC 9457 problem */
      default: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['Problem'];
        };
      };
    };
  };
  list_deliveries: {
    parameters: {
      query?: {
        limit?: number;
        cursor?: string;
        channel?: string;
      };
      header?: never;
      path?: never;
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description List messages, sent and unsent */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': {
            items: components['schemas']['Delivery'][];
            next: string | null;
          };
        };
      };
      /** @description An RFC 9457 problem */
      default: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['Problem'];
        };
      };
    };
  };
  list_models: {
    parameters: {
      query?: {
        limit?: number;
        cursor?: string;
      };
      header?: never;
      path?: never;
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description List models */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': {
            items: components['schemas']['Model'][];
            next: string | null;
          };
        };
      };
      /** @description An RFC 9457 problem */
      default: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['Problem'];
        };
      };
    };
  };
  create_model: {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    requestBody: {
      content: {
        'application/json': {
          /** @description What callers pass as `model` */
          name: string;
          /**
           * Format: uri
           * @description What comes before /chat/completions, such as https://api.openai.com/v1
           */
          baseUrl: string;
          /** @description What the upstream is asked for. Default: the name */
          upstreamModel?: string;
          /**
           * @description The upstream's secret, or null if it needs none
           * @default null
           */
          apiKey?: string | null;
        };
      };
    };
    responses: {
      /** @description Register a model of an OpenAI-compatible upstream */
      201: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['Model'];
        };
      };
      /** @description An RFC 9457 problem */
      default: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['Problem'];
        };
      };
    };
  };
  list_model_spend: {
    parameters: {
      query?: {
        /** @description The first day, in UTC */
        since?: string;
        /** @description The last day, in UTC */
        until?: string;
        limit?: number;
        cursor?: string;
      };
      header?: never;
      path?: never;
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description List token spend by connection and model */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': {
            items: components['schemas']['Spend'][];
            next: string | null;
          };
        };
      };
      /** @description An RFC 9457 problem */
      default: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['Problem'];
        };
      };
    };
  };
  delete_model: {
    parameters: {
      query?: never;
      header?: never;
      path: {
        id: string;
      };
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description Delete a model and its secret */
      204: {
        headers: {
          [name: string]: unknown;
        };
        content?: never;
      };
      /** @description An RFC 9457 problem */
      default: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['Problem'];
        };
      };
    };
  };
  update_model: {
    parameters: {
      query?: never;
      header?: never;
      path: {
        id: string;
      };
      cookie?: never;
    };
    requestBody: {
      content: {
        'application/json': {
          /** @description What callers pass as `model` */
          name?: string;
          /**
           * Format: uri
           * @description What comes before /chat/completions, such as https://api.openai.com/v1
           */
          baseUrl?: string;
          /** @description What the upstream is asked for. Default: the name */
          upstreamModel?: string;
          /** @description The upstream's secret, or null if it needs none */
          apiKey?: string | null;
        };
      };
    };
    responses: {
      /** @description Change a model's name, upstream or secret */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['Model'];
        };
      };
      /** @description An RFC 9457 problem */
      default: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['Problem'];
        };
      };
    };
  };
  quote_billing: {
    parameters: {
      query?: never;
      header?: never;
      path: {
        id: string;
      };
      cookie?: never;
    };
    requestBody: {
      content: {
        'application/json': {
          plan?: string;
          /** @description In minor units, such as cents */
          monthlyPrice?: number;
          currency?: string;
          /** Format: date-time */
          periodEnd?: string | null;
          autoRenew?: boolean;
        };
      };
    };
    responses: {
      /** @description See what a change of an app's billing would charge. It changes nothing */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['BillingQuote'];
        };
      };
      /** @description An RFC 9457 problem */
      default: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['Problem'];
        };
      };
    };
  };
  get_wallet: {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description Get the wallet's balances, and what is unpaid */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['Wallet'];
        };
      };
      /** @description An RFC 9457 problem */
      default: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['Problem'];
        };
      };
    };
  };
  list_ledger: {
    parameters: {
      query?: {
        limit?: number;
        cursor?: string;
      };
      header?: never;
      path?: never;
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description List top-ups and charges */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': {
            items: components['schemas']['LedgerEntry'][];
            next: string | null;
          };
        };
      };
      /** @description An RFC 9457 problem */
      default: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['Problem'];
        };
      };
    };
  };
  top_up_wallet: {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    requestBody: {
      content: {
        'application/json': {
          /** @description In minor units, such as cents */
          amount: number;
          currency: string;
          /** @description Such as the payment's id. A reference is credited only once */
          reference?: string;
        };
      };
    };
    responses: {
      /** @description Top the wallet up, once for each reference */
      201: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': {
            id: string;
            /** @enum {string} */
            kind: 'top-up' | 'charge';
            amount: number;
            currency: string;
            balance: number;
            reference: string | null;
            period: {
              appId: string;
              plan: string;
              /** Format: date-time */
              start: string;
              /** Format: date-time */
              end: string;
            } | null;
            actor: components['schemas']['Actor'];
            /** Format: date-time */
            at: string;
            repeat: boolean;
          };
        };
      };
      /** @description An RFC 9457 problem */
      default: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['Problem'];
        };
      };
    };
  };
  list_checks: {
    parameters: {
      query?: {
        limit?: number;
        cursor?: string;
      };
      header?: never;
      path: {
        id: string;
      };
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description List all of an app's checks */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': {
            items: components['schemas']['Check'][];
            next: string | null;
          };
        };
      };
      /** @description An RFC 9457 problem */
      default: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['Problem'];
        };
      };
    };
  };
  create_check: {
    parameters: {
      query?: never;
      header?: never;
      path: {
        id: string;
      };
      cookie?: never;
    };
    requestBody: {
      content: {
        'application/json':
          | {
              /** @enum {string} */
              kind: 'uptime';
              name: string;
              /**
               * Format: uri
               * @description What to fetch, or for a threshold Prometheus's own address
               */
              url: string;
              /** @default 60 */
              intervalSeconds?: number;
              /** @default 10 */
              timeoutSeconds?: number;
              /** @default 3 */
              failuresToOpen?: number;
              /** @default 2 */
              passesToClose?: number;
              /**
               * @description Sent with each request. Its value is secret
               * @default null
               */
              header?: {
                name: string;
                value: string;
              } | null;
              /**
               * @description The answer must hold it. It is secret
               * @default null
               */
              keyword?: string | null;
            }
          | {
              /** @enum {string} */
              kind: 'threshold';
              name: string;
              /**
               * Format: uri
               * @description What to fetch, or for a threshold Prometheus's own address
               */
              url: string;
              /** @default 60 */
              intervalSeconds?: number;
              /** @default 10 */
              timeoutSeconds?: number;
              /** @default 3 */
              failuresToOpen?: number;
              /** @default 2 */
              passesToClose?: number;
              /**
               * @description Sent with each request. Its value is secret
               * @default null
               */
              header?: {
                name: string;
                value: string;
              } | null;
              /** @description PromQL */
              query: string;
              /** @description A value above this fails */
              threshold: number;
            };
      };
    };
    responses: {
      /** @description Add an uptime check or a Prometheus threshold */
      201: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['Check'];
        };
      };
      /** @description An RFC 9457 problem */
      default: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['Problem'];
        };
      };
    };
  };
  get_check: {
    parameters: {
      query?: never;
      header?: never;
      path: {
        id: string;
      };
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description Get a check, with its last reading */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['Check'];
        };
      };
      /** @description An RFC 9457 problem */
      default: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['Problem'];
        };
      };
    };
  };
  delete_check: {
    parameters: {
      query?: never;
      header?: never;
      path: {
        id: string;
      };
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description Delete a check, and close its incident */
      204: {
        headers: {
          [name: string]: unknown;
        };
        content?: never;
      };
      /** @description An RFC 9457 problem */
      default: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['Problem'];
        };
      };
    };
  };
  update_check: {
    parameters: {
      query?: never;
      header?: never;
      path: {
        id: string;
      };
      cookie?: never;
    };
    requestBody: {
      content: {
        'application/json': {
          name?: string;
          /**
           * Format: uri
           * @description What to fetch, or for a threshold Prometheus's own address
           */
          url?: string;
          intervalSeconds?: number;
          timeoutSeconds?: number;
          failuresToOpen?: number;
          passesToClose?: number;
          /** @description Sent with each request. Its value is secret */
          header?: {
            name: string;
            value: string;
          } | null;
          /** @description The answer must hold it. It is secret */
          keyword?: string | null;
          /** @description PromQL */
          query?: string;
          /** @description A value above this fails */
          threshold?: number;
        };
      };
    };
    responses: {
      /** @description Change a check */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['Check'];
        };
      };
      /** @description An RFC 9457 problem */
      default: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['Problem'];
        };
      };
    };
  };
  list_incidents: {
    parameters: {
      query?: {
        appId?: string;
        status?: 'open' | 'resolved';
        source?: 'check' | 'alert' | 'health' | 'agent';
        escalated?: string;
        /** @description Only newer ones than this: an incident's id, or an ISO time */
        after?: string;
        limit?: number;
        cursor?: string;
        /** @description Wait up to this long (25 at most) for one that matches */
        waitSeconds?: number;
      };
      header?: never;
      path?: never;
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description List incidents */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': {
            items: components['schemas']['Incident'][];
            next: string | null;
          };
        };
      };
      /** @description An RFC 9457 problem */
      default: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['Problem'];
        };
      };
    };
  };
  get_incident: {
    parameters: {
      query?: never;
      header?: never;
      path: {
        id: string;
      };
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description Get an incident */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['IncidentDetail'];
        };
      };
      /** @description An RFC 9457 problem */
      default: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['Problem'];
        };
      };
    };
  };
  get_incident_timeline: {
    parameters: {
      query?: never;
      header?: never;
      path: {
        id: string;
      };
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description Get all that happened in an incident, in order */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['IncidentTimeline'];
        };
      };
      /** @description An RFC 9457 problem */
      default: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['Problem'];
        };
      };
    };
  };
  get_incident_markdown: {
    parameters: {
      query?: never;
      header?: never;
      path: {
        id: string;
      };
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description Get an incident and its timeline as Markdown */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': {
            markdown: string;
          };
        };
      };
      /** @description An RFC 9457 problem */
      default: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['Problem'];
        };
      };
    };
  };
  acknowledge_incident: {
    parameters: {
      query?: never;
      header?: never;
      path: {
        id: string;
      };
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description Say that you have taken an incident */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['IncidentDetail'];
        };
      };
      /** @description An RFC 9457 problem */
      default: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['Problem'];
        };
      };
    };
  };
  answer_incident: {
    parameters: {
      query?: never;
      header?: never;
      path: {
        id: string;
      };
      cookie?: never;
    };
    requestBody: {
      content: {
        'application/json': {
          /** @description Agents that are granted the app can read it */
          text: string;
        };
      };
    };
    responses: {
      /** @description Answer the agents that work on an incident */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['IncidentDetail'];
        };
      };
      /** @description An RFC 9457 problem */
      default: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['Problem'];
        };
      };
    };
  };
  close_incident: {
    parameters: {
      query?: never;
      header?: never;
      path: {
        id: string;
      };
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description Close an incident, and resolve its page */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['IncidentDetail'];
        };
      };
      /** @description An RFC 9457 problem */
      default: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['Problem'];
        };
      };
    };
  };
  list_alert_sources: {
    parameters: {
      query?: {
        limit?: number;
        cursor?: string;
      };
      header?: never;
      path?: never;
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description List alert sources */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': {
            items: components['schemas']['AlertSource'][];
            next: string | null;
          };
        };
      };
      /** @description An RFC 9457 problem */
      default: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['Problem'];
        };
      };
    };
  };
  create_alert_source: {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    requestBody: {
      content: {
        'application/json': {
          name: string;
          /** @description Ids or paths. Its alerts match only apps in these. Default: all */
          environments?: string[];
          /** @description Its alerts match only apps in this cluster */
          cluster?: string;
        };
      };
    };
    responses: {
      /** @description Add an alert source, and get its key */
      201: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': {
            id: string;
            name: string;
            /** @description Their ids. Null for all */
            environments: string[] | null;
            cluster: string | null;
            /** @description The key's last four characters */
            hint: string;
            /** Format: date-time */
            lastHeardAt: string | null;
            /** Format: date-time */
            createdAt: string;
            /** @description Shown this once */
            key: string;
            /** @description Where to send alerts */
            url: string;
            /** @description For Alertmanager's configuration. It holds the key */
            receiver: string;
          };
        };
      };
      /** @description An RFC 9457 problem */
      default: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['Problem'];
        };
      };
    };
  };
  delete_alert_source: {
    parameters: {
      query?: never;
      header?: never;
      path: {
        id: string;
      };
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description Delete an alert source. Its open incidents expire */
      204: {
        headers: {
          [name: string]: unknown;
        };
        content?: never;
      };
      /** @description An RFC 9457 problem */
      default: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['Problem'];
        };
      };
    };
  };
  list_unmatched_alerts: {
    parameters: {
      query?: {
        limit?: number;
        cursor?: string;
        status?: 'firing' | 'resolved';
      };
      header?: never;
      path?: never;
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description List the last day's alerts that match no app, or several */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': {
            items: components['schemas']['UnmatchedAlert'][];
            next: string | null;
          };
        };
      };
      /** @description An RFC 9457 problem */
      default: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['Problem'];
        };
      };
    };
  };
  get_metrics: {
    parameters: {
      query?: never;
      header?: never;
      path: {
        id: string;
      };
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description Get an environment's Prometheus and its named queries */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['MetricsSettings'];
        };
      };
      /** @description An RFC 9457 problem */
      default: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['Problem'];
        };
      };
    };
  };
  set_metrics: {
    parameters: {
      query?: never;
      header?: never;
      path: {
        id: string;
      };
      cookie?: never;
    };
    requestBody: {
      content: {
        'application/json': {
          /**
           * Format: uri
           * @description Prometheus's own address
           */
          url: string;
          /** @description Sent with each request. Its value is secret. Left out, the stored one stays; null removes it */
          header?: {
            name: string;
            value: string;
          } | null;
          /** @default [] */
          queries?: {
            name: string;
            query: string;
            unit?: string;
          }[];
        };
      };
    };
    responses: {
      /** @description Set an environment's Prometheus and its named queries */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['MetricsSettings'];
        };
      };
      /** @description An RFC 9457 problem */
      default: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['Problem'];
        };
      };
    };
  };
  delete_metrics: {
    parameters: {
      query?: never;
      header?: never;
      path: {
        id: string;
      };
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description Forget an environment's Prometheus */
      204: {
        headers: {
          [name: string]: unknown;
        };
        content?: never;
      };
      /** @description An RFC 9457 problem */
      default: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['Problem'];
        };
      };
    };
  };
  get_app_metrics: {
    parameters: {
      query?: {
        /** @description ISO time, or an age: 15m, 2h, 1d. Default: 1h */
        since?: string;
      };
      header?: never;
      path: {
        id: string;
      };
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description Get short series of an app's metrics */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['AppMetrics'];
        };
      };
      /** @description An RFC 9457 problem */
      default: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['Problem'];
        };
      };
    };
  };
  receive_alerts: {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    requestBody: {
      content: {
        'application/json': {
          alerts: {
            /** @enum {string} */
            status: 'firing' | 'resolved';
            fingerprint: string;
            /** Format: date-time */
            startsAt: string;
            labels: {
              [key: string]: string;
            };
            annotations?: {
              [key: string]: string;
            } | null;
          }[];
        };
      };
    };
    responses: {
      /** @description All of them are stored */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': {
            received: number;
            opened: number;
            resolved: number;
            repeated: number;
            unmatched: number;
          };
        };
      };
      /** @description An RFC 9457 problem */
      default: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['Problem'];
        };
      };
    };
  };
}
