import { readdirSync, readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';

/** All that the threads of a process have run, from the scheduler's own count in nanoseconds. */
const cpuSecondsOf = (pid: number) =>
  readdirSync(`/proc/${pid}/task`)
    .map((thread) => parseInt(readFileSync(`/proc/${pid}/task/${thread}/schedstat`, 'utf8')))
    .reduce((total, nanoseconds) => total + nanoseconds / 1e9, 0);

/** For each round, the percentage of one core that each group of processes took. */
export async function idleCpu(groups: number[][], rounds: number, seconds: number) {
  const read = () => groups.map((pids) => pids.reduce((sum, pid) => sum + cpuSecondsOf(pid), 0));
  const percentages: number[][] = [];
  while (percentages.length <= rounds) {
    const [before, began] = [read(), performance.now()];
    await sleep(seconds * 1000);
    const elapsed = (performance.now() - began) / 1000;
    percentages.push(read().map((after, index) => (100 * (after - before[index]!)) / elapsed));
  }
  // The first round only lets the start die down.
  return percentages.slice(1);
}
