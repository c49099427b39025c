// The routes that a read-write personal key may call. A new one is open to keys only once it is listed here.

export const KEY_CHANGES =
  `acknowledge_incident act_on_app answer_incident attach_database cancel_deployment close_incident
  configure_previews create_adoption_rule create_alert_source create_app create_channel
  create_check create_environment create_model create_preview create_project delete_adoption_rule
  delete_alert_source delete_app delete_channel delete_check delete_environment delete_metrics
  delete_model delete_preview delete_project detach_database extend_preview mark_env_var
  pause_agents quote_billing redeploy_preview resume_sync set_build_arguments set_env_vars
  set_metrics test_channel top_up_wallet undo_agent_changes undo_env_change update_adoption_rule update_app
  update_channel update_check update_environment update_model update_project verify_audit`.split(
    /\s+/,
  );

export const KEY_READS =
  `count_calls describe_app diagnose_app export_audit get_adoption_rule get_agents_status get_app
  get_app_logs get_app_metrics get_build get_check get_connection get_deployment
  get_deployment_logs get_environment get_incident get_incident_markdown get_incident_timeline
  get_metrics get_plan get_preview_settings get_project get_rollback get_session get_wallet list_adoption_rules
  list_agent_keys list_alert_sources list_app_changes list_app_deployments list_apps list_audit
  list_changes list_channels list_checks list_clusters list_connections list_deliveries
  list_deployments list_env_changes list_env_vars list_environment_adoption_rules list_incidents
  list_invitations list_ledger list_members list_model_spend list_models list_names list_overrides
  list_paused_syncs list_plans list_previews list_projects list_unmatched_alerts list_workloads`.split(
    /\s+/,
  );
