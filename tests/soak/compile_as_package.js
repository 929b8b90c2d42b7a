// Takes a C compiler's arguments, and builds the program the way that the npm package is built.
import process from 'node:process';
import { compileProgram } from '../../js/compile.js';

const words = process.argv.slice(2);
const sources = words.filter((word) => word.endsWith('.c'));
const compile = words.filter((word) => word.startsWith('-I'));
await compileProgram(sources, words[words.indexOf('-o') + 1], { compile });
