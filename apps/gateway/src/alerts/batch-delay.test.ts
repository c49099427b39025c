import { BatchDelay } from './batch-delay.js';

/** How many of five commands in a row are held back. A wait looks at the count twice. */
async function waitsWhen(count: () => number) {
  const delay = new BatchDelay(() => 0);
  let looks = 0;
  for (let command = 0; command < 5; command++) await delay.wait(() => (looks++, count()));
  return looks / 2;
}

test('while more alerts keep coming, every command but the first waits for them', async () => {
  let arrived = 0;
  expect(await waitsWhen(() => ++arrived)).toBe(4);
});

test('a sender that waits for each answer is held back only once', async () => {
  expect(await waitsWhen(() => 1)).toBe(1);
});
