import assert from 'node:assert/strict';
import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { ROOT } from './support/browser.js';
import { EXAMPLE, EXPECTED, IMPORTS, copyOfSource, projectWith, run } from './support/consumer.js';

test('installed from a git URL, it builds itself and runs', async () => {
  const repository = copyOfSource();
  const git = ['git', '-c', 'user.name=test', '-c', 'user.email=test@example.com'];
  await run(repository, [...git, 'init', '--quiet']);
  await run(repository, [...git, 'add', '.']);
  await run(repository, [...git, 'commit', '--quiet', '--no-gpg-sign', '--message=Copy']);
  const files = { 'main.js': `${IMPORTS}${EXAMPLE}console.log(answer);` };
  const unoptimised = { WASM_CFLAGS: '-O0' }; // It builds in half the time.
  const project = await projectWith(`git+${pathToFileURL(repository)}`, files, unoptimised);
  assert.equal(await run(project, [process.execPath, 'main.js']), EXPECTED);
});

test('without the compiler, the build says what to install', async () => {
  const source = copyOfSource();
  symlinkSync(join(ROOT, 'node_modules'), join(source, 'node_modules'));
  await assert.rejects(
    run(source, [process.execPath, 'js/build.js'], { WASM_CC: 'no-such-clang' }),
    {
      code: 1,
      stderr: /apt install clang-19 lld-19 wasi-libc/,
    },
  );
});
