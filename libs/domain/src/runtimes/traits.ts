import type { RuntimeConfig } from '#contracts';
import type { App } from '../apps/app.js';
import { repositoryOf } from '../deploys/repository.js';

/**
 * What the rules may know of a runtime.
 * - `builds`: a release is built before the app is touched.
 * - `images`: a version is a tag or a digest of the app's image.
 * - `versions`: there are versions to choose from, and to go back to.
 * - `workloads`: others change it too, and it has replicas and resources.
 */
export type Trait = 'builds' | 'images' | 'versions' | 'workloads';

const TRAITS: Record<RuntimeConfig['kind'], Trait[]> = {
  process: ['builds'],
  kubernetes: ['images', 'versions', 'workloads'],
};

/** Any app with a repository has versions. */
export const hasTrait = (app: App, trait: Trait): boolean =>
  TRAITS[app.runtime.kind].includes(trait) ||
  (trait === 'versions' && repositoryOf(app) !== undefined);
