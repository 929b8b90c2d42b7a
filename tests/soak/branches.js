// Reads llvm-cov's JSON on standard input, prints the share of branches taken in each file, and
// lists the rest in the file named by the argument. A kernel's copies count as one.
import { writeFileSync } from 'node:fs';
import { relative } from 'node:path';
import process from 'node:process';
import { text } from 'node:stream/consumers';

const goal = 95;
const missed = [];
const total = { taken: 0, all: 0 };

function printRow(name, { taken, all }) {
  const share = ((100 * taken) / all).toFixed(1);
  process.stdout.write(`${name.padEnd(36)} ${`${taken}/${all}`.padStart(10)} ${share}%\n`);
}

for (const file of JSON.parse(await text(process.stdin)).data[0].files) {
  const name = relative('.', file.filename);
  const counts = new Map();
  for (const [line, column, , , ifTrue, ifFalse] of file.branches) {
    for (const [way, count] of Object.entries({ true: ifTrue, false: ifFalse })) {
      const branch = `${name}:${line}:${column}: never ${way}`;
      counts.set(branch, (counts.get(branch) ?? 0) + count);
    }
  }
  const untaken = [...counts.keys()].filter((branch) => counts.get(branch) === 0);
  const row = { taken: counts.size - untaken.length, all: counts.size };
  if (row.all > 0) printRow(name, row);
  missed.push(...untaken);
  total.taken += row.taken;
  total.all += row.all;
}
printRow('all', total);
writeFileSync(process.argv[2], missed.map((branch) => `${branch}\n`).join(''));
process.exitCode = 100 * total.taken >= goal * total.all && total.all > 0 ? 0 : 1;
