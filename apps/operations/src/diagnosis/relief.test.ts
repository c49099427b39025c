import { wishFor, wishWithin } from './relief.js';

const MEMORY = { container: 'app', memoryLimit: '1Gi' };

test.each([
  [{ replicas: 4 }, { action: 'scale', replicas: 8 }],
  [
    { replicas: 2, formerly: 3 },
    { action: 'scale', replicas: 3 },
  ],
  [MEMORY, { action: 'resize', container: 'app', memoryLimit: '2048Mi' }],
])('an app at %j is given %j', (relief, wish) => {
  expect(wishFor(relief)).toEqual(wish);
});

test.each([
  [{ replicas: 4 }, 6, { action: 'scale', replicas: 6 }],
  [{ replicas: 4 }, 4, undefined],
  [MEMORY, '1536Mi', { action: 'resize', container: 'app', memoryLimit: '1536Mi' }],
  [MEMORY, '1024Mi', undefined],
  [MEMORY, '0Mi', undefined],
])('an app at %j, with the bound %j, is given %j', (relief, max, wish) => {
  expect(wishWithin(relief, { path: '', min: 0, max })).toEqual(wish);
});
