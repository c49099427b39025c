import { Refusal, type Release } from '#contracts';
import type { App } from '../apps/app.js';
import { hasTrait } from '../runtimes/traits.js';

const TAG = String.raw`\w[\w.-]{0,127}`;
const DIGEST = 'sha256:[0-9a-f]{64}';
const IMAGE_VERSION = new RegExp(`^(?:(?<digest>${DIGEST})|${TAG}(?:@${DIGEST})?)$`);

/** What `git check-ref-format` refuses. That covers every operator of a revision expression. */
const NO_GIT_NAME = /[\p{Cc}\p{Cs} ~^:?*[\\]|\.\.|@\{|(^|\/)(\.|\/|$)|\.$|\.lock(\/|$)/u;
/** Git allows these as names, but reads them as an option, or as something other than the name. */
const OPTION_OR_REVISION =
  /^-|^refs\/|^@$|^((FETCH|ORIG|MERGE|REBASE|REVERT|CHERRY_PICK|BISECT)_)?HEAD$/;

/** The version is never quoted: it may be anything, even a secret. */
const invalid = (rule: string): Refusal =>
  new Refusal('version-invalid', `${rule} Nothing was changed.`, {
    advice: 'Correct the call: as it stands it will always be refused.',
  });

function split(image: string): { repository: string; version: string } {
  const [name = '', digest] = image.split('@');
  const [, repository = name, tag] = /^(.*):([^:/]+)$/.exec(name) ?? [];
  return { repository, version: [tag, digest].filter(Boolean).join('@') || 'latest' };
}

export const releaseOfImage = (image: string): Release => ({
  version: split(image).version,
  artifact: image,
});

/** What a version stands for in the app's own source. Nothing, for an app that has no versions. */
export function releaseOf(app: App, version: string | undefined): Release | undefined | Refusal {
  if (hasTrait(app, 'images')) {
    return inRepositoryOf(app.release?.artifact ?? app.preview?.model?.image ?? '', version ?? '');
  }
  if (!hasTrait(app, 'versions')) {
    return version === undefined
      ? undefined
      : invalid('This app has no repository, so its deploy takes no version.');
  }
  return version !== undefined && !NO_GIT_NAME.test(version) && !OPTION_OR_REVISION.test(version)
    ? { version, artifact: null }
    : invalid(
        "The version must be a branch or a tag of the app's own repository, or a commit on one.",
      );
}

function inRepositoryOf(image: string, asked: string): Release | Refusal {
  const { repository } = split(image);
  // The whole name of an image is as good, if it is one of the app's own.
  const isWhole = asked !== repository && split(asked).repository === repository;
  const version = isWhole ? asked.slice(repository.length + 1) : asked;
  const match = IMAGE_VERSION.exec(version);
  if (!match)
    return invalid("The version must be a tag or a sha256 digest of the app's own image.");
  return { version, artifact: `${repository}${match.groups?.digest ? '@' : ':'}${version}` };
}
