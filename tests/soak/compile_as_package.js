// Takes a C compiler's arguments, and links the program with the objects that the npm package ships.
import process from 'node:process';
import { compileProgram, objectPath } from '../../js/compile.js';

const words = process.argv.slice(2);
const sourcesIn = (folder) =>
  words.filter((word) => word.startsWith(folder) && word.endsWith('.c'));
const compile = words.filter((word) => word.startsWith('-I'));
const link = sourcesIn('src/').map((source) => objectPath('build/js/sightline.wasm', source));
await compileProgram(sourcesIn('tests/'), words[words.indexOf('-o') + 1], { compile, link });
