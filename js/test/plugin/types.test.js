// The plugin's declarations take what it understands, and refuse the rest.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { fileURLToPath } from 'node:url';
import ts from 'typescript';

const path = (relative) => fileURLToPath(new URL(relative, import.meta.url));

for (const phaser of ['phaser3', 'phaser']) {
  test(`typed.ts compiles with the types of ${phaser}`, () => {
    const program = ts.createProgram([path('typed.ts')], {
      ...{ strict: true, noEmit: true, skipLibCheck: true, types: [] },
      ...{ target: ts.ScriptTarget.ES2022, module: ts.ModuleKind.NodeNext },
      paths: { phaser: [path(`../../../node_modules/${phaser}/types/phaser.d.ts`)] },
    });
    const host = ts.createCompilerHost({});
    assert.equal(ts.formatDiagnostics(ts.getPreEmitDiagnostics(program), host), '');
  });
}
