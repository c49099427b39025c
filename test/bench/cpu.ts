import { readdirSync, readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { sum } from 'simple-statistics';
import { eventually } from '../support/wait.js';

const TICKS_PER_SECOND = 100;

/** All that the threads of a process have run, from the scheduler's own count, and its children that have ended. */
function cpuSecondsOf(pid: number) {
  const own = readdirSync(`/proc/${pid}/task`)
    .map((thread) => parseInt(readFileSync(`/proc/${pid}/task/${thread}/schedstat`, 'utf8')))
    .reduce((total, nanoseconds) => total + nanoseconds / 1e9, 0);
  const fields = readFileSync(`/proc/${pid}/stat`, 'utf8').replace(/.*\) /s, '').split(' ');
  return own + (Number(fields[13]) + Number(fields[14])) / TICKS_PER_SECOND;
}

/** For each round, the percentage of one core that each group of processes took. */
export async function idleCpu(groups: (() => number[])[], rounds: number, seconds: number) {
  // A process may end while it is read.
  const read = () => eventually(() => groups.map((pids) => sum(pids().map(cpuSecondsOf))), 1);
  const percentages: number[][] = [];
  while (percentages.length <= rounds) {
    const [before, began] = [await read(), performance.now()];
    await sleep(seconds * 1000);
    const elapsed = (performance.now() - began) / 1000;
    percentages.push(
      (await read()).map((after, index) => (100 * (after - before[index]!)) / elapsed),
    );
  }
  // The first round only lets the start die down.
  return percentages.slice(1);
}
