// Holds a header to all that released ones declared: node promised.mjs HEADER [--promise]
import { readFileSync, readdirSync, writeFileSync } from 'node:fs';

import { readHeader } from '../../../integrations/csharp/generator/header.mjs';

const [header, flag] = process.argv.slice(2);
const [list, source] = ['promised.txt', '../src/'].map((path) => new URL(path, import.meta.url));
const text = readFileSync(header, 'utf8');
const { enums, structs, calls } = readHeader(text);

const typeOf = ({ base, stars }) => base + '*'.repeat(stars);
const fieldOf = (field) => `${typeOf(field)} ${field.name}`;
const declared = [
  ...enums.flatMap(({ values }) => values.map(({ name, value }) => `${name} = ${value}`)),
  ...structs.map(({ name, fields }) => `${name} { ${fields.map(fieldOf).join('; ')}; }`),
  ...calls.map(({ name, parameters }) => `${name}(${parameters.map(typeOf).join(', ')})`),
  ...text.match(/^(typedef \w+ \(\*|typedef const |const char \*foeman_)[^;]*;/gm).map((it) => it.replace(/\s+/g, ' ')),
];
const promised = readFileSync(list, 'utf8').split(/\r?\n/).filter(Boolean);
const rust = readdirSync(source, { recursive: true })
  .filter((file) => file.endsWith('.rs'))
  .map((file) => readFileSync(new URL(file, source), 'utf8'))
  .join();

/** What is wrong with the way in which a promise is kept, if anything. */
function breach(promise) {
  if (declared.includes(promise)) return null;
  const grown = promise.endsWith('}') && declared.find((it) => it.startsWith(promise.slice(0, -1)));
  if (!grown) return 'is gone or has changed';
  const [name] = promise.split(' ');
  const [type, field] = grown.slice(promise.length - 1).split(/[ ;]/);
  if (/^(bool|uint8_t|uint32_t)$/.test(type) || enums.some((it) => it.name === type)) {
    return `has gained \`${field}\`, which may lie in what was padding`;
  }
  // The first release's size is the least that a caller may give, so only its line is asked for it.
  const isFirst = promised.find((it) => it.startsWith(`${name} {`)) === promise;
  const least = `offset_of!(${name}, ${field})`;
  return isFirst && !rust.includes(least) ? `has grown, so its FIRST_SIZE must be ${least}` : null;
}

const broken = promised.filter(breach);
for (const promise of broken) console.error(`${promise}\n  was promised, and ${breach(promise)}.`);
if (broken.length > 0) process.exit(1);
if (flag === '--promise') writeFileSync(list, `${[...new Set([...promised, ...declared])].join('\n')}\n`);
