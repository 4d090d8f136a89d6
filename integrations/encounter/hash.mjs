// Prints the hash that a wasm32 build of the encounter gives: node hash.mjs FILE.wasm
import { readFile } from 'node:fs/promises';

const { instance } = await WebAssembly.instantiate(await readFile(process.argv[2]));
const hash = BigInt.asUintN(64, instance.exports.encounter_hash());
console.log(hash.toString(16).padStart(16, '0'));
