import { type Message, messageBlocks } from '#contracts';
import { clipped } from '#domain';

/** Slack refuses a section over 3,000 characters, and a message over 50 blocks or about 13,000 characters. */
const SECTION_CHARACTERS = 3000;
const TEXT_SECTIONS = 48;
const MESSAGE_CHARACTERS = 10_000;

const MORE = 'There is more behind the link.';

/** Text goes only into plain text, where Slack makes no mention or link of it. */
export function slackPayload(message: Message): object {
  const { subject, link } = message;
  const all = [subject, ...messageBlocks(message)].map((text) => clipped(text, SECTION_CHARACTERS));
  let length = 0;
  const fitting = all
    .slice(0, TEXT_SECTIONS)
    .filter((text) => (length += text.length) <= MESSAGE_CHARACTERS);
  return {
    text: subject.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;'),
    mrkdwn: false,
    blocks: [
      ...[...fitting, ...(fitting.length < all.length ? [MORE] : [])].map((text) => ({
        type: 'section',
        text: { type: 'plain_text', text, emoji: false },
      })),
      { type: 'section', text: { type: 'mrkdwn', text: `<${link.url}|${link.label}>` } },
    ],
  };
}
