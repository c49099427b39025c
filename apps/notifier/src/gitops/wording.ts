import type { Message, NotificationOf } from '#contracts';
import { describeSource, utcTime } from '#domain';

const MOST_FIELDS = 10;

type Words = Pick<Message, 'subject' | 'paragraphs'>;
type Lost = NotificationOf<'override.lost'>;
type Paused = NotificationOf<'sync.paused'>;

export function lostWords({ overrides, release, via }: Lost, path: string, at: Date): Words {
  const by = release
    ? `revision ${release.revision} of the Helm release ${release.name}`
    : `a change outside Belay${via ? `, by ${via},` : ''}`;
  const fields = overrides
    .slice(0, MOST_FIELDS)
    .map((each) => `${each.object} ${each.path}`.trim());
  const more = overrides.length - fields.length;
  return {
    subject: `${path}: a change made through Belay has been overwritten`,
    paragraphs: [
      `At ${utcTime(at)} ${by} overwrote what Belay had set in ${path}: ${fields.join(', ')}${more > 0 ? `, and ${more} more` : ''}.`,
      'If that was a repair, the trouble may be back. The timeline shows both changes.',
    ],
  };
}

const COMMIT =
  "Commit the difference that the app's overrides show, and then resume the sync. It undoes whatever git does not have.";

const OCCASIONS: Record<Paused['occasion'], { subject: string; advice: string }> = {
  paused: { subject: 'its sync is paused', advice: COMMIT },
  reminder: { subject: 'its sync is still paused', advice: COMMIT },
  'new-revision': {
    subject: 'its paused sync is holding back a new revision',
    advice: `The source has a new revision, which is not being deployed. ${COMMIT}`,
  },
  'cannot-resume': {
    subject: 'Belay cannot resume its sync',
    advice:
      "The cluster does not take the end of the pause, and Belay's log says why. It goes on trying.",
  },
  'app-deleted': {
    subject: 'the app is deleted, and its sync is still paused',
    advice:
      'Belay no longer keeps this pause for the app. If another app needs it too, it ends with that one. Otherwise resume the sync yourself.',
  },
};

export function pausedWords(
  { occasion, source, object, since, holdsUp }: Paused,
  path: string,
): Words {
  const { subject, advice } = OCCASIONS[occasion];
  return {
    subject: `${path}: ${subject}`,
    paragraphs: [
      `Since ${utcTime(since)} ${describeSource(source)} does not sync ${object}. Belay has paused that, so that a change to ${path} holds.`,
      holdsUp.length > 0
        ? `This also holds up: ${holdsUp.join(', ')}.`
        : 'Nothing else is held up.',
      advice,
    ],
  };
}
