// The ways to play on open tables. None of them knows which system it is playing on.

import { setTimeout as sleep } from "node:timers/promises";

/** Fails if `work` takes too long. The caller still has to stop it. */
export async function within(seconds, work) {
  let timer;
  const late = new Promise((_, reject) => {
    timer = setTimeout(() => reject(new Error(`No result in ${seconds} s`)), seconds * 1000);
  });
  try {
    return await Promise.race([work, late]);
  } finally {
    clearTimeout(timer);
  }
}

/** Plays `movesFor(index)` moves at each table. */
export function playMoves(tables, movesFor) {
  const play = async (table, index) => {
    for (let left = movesFor(index); left > 0; left--) {
      await table.move();
      await table.restartIfOver();
    }
  };
  return Promise.all(tables.map(play));
}

/**
 * Closed loop: each table moves as soon as its last move is in. Returns what `read(moves)` gave
 * after the warm-up and at the end. Play does not pause for either reading.
 */
export async function playFlatOut(tables, timing, read = () => null) {
  const { warmup, warmupMoves = 0, seconds = 0 } = timing;
  let moves = 0;
  let playing = true;
  const play = async (table) => {
    while (playing) {
      await table.move();
      moves += 1;
      if (table.over) await table.restartIfOver();
    }
  };
  const watch = async () => {
    try {
      await sleep(warmup * 1000);
      while (playing && moves < warmupMoves) await sleep(100);
      const before = read(moves);
      await sleep(seconds * 1000);
      return [before, read(moves)];
    } finally {
      playing = false;
    }
  };
  try {
    const [readings] = await Promise.all([watch(), ...tables.map(play)]);
    return readings;
  } finally {
    playing = false;
  }
}

/**
 * Open loop: moves fall due evenly, table after table, whatever the server does. Each is timed
 * from when it was due, so one that waits behind its table's last move is charged for the wait.
 * Returns, in milliseconds for each move, that latency and how late the load noticed it was due.
 */
export async function playAtRate(tables, rate, seconds) {
  const count = Math.ceil(rate * seconds);
  const latencies = new Float64Array(count);
  const lags = new Float64Array(count);
  const queues = tables.map(() => Promise.resolve());
  const start = performance.now();
  const dueAt = (move) => start + (move * 1000) / rate;

  await new Promise((resolve, reject) => {
    const enqueue = (move) => {
      const index = move % tables.length;
      lags[move] = performance.now() - dueAt(move);
      queues[index] = queues[index].then(async () => {
        await tables[index].move();
        latencies[move] = performance.now() - dueAt(move);
        await tables[index].restartIfOver();
      });
      queues[index].catch(reject);
    };
    let next = 0;
    // Timers are only good to a millisecond, which is more than a move takes. So this spins.
    const poll = () => {
      while (next < count && dueAt(next) <= performance.now()) enqueue(next++);
      if (next < count) setImmediate(poll);
      else resolve();
    };
    poll();
  });
  await Promise.all(queues);
  return { latencies, lags };
}
