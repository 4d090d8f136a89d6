// Reads foeman.h, as cbindgen writes it.

const DOC = String.raw`((?:^ *//.*\n)*)`;

const docOf = (comment) => comment.replace(/^ *\/\/ ?/gm, '').trim();

/** Splits a declaration such as `const FoemanVec3 *route`. */
function declared(text, comment = '') {
  const [, type, name] = text.trim().match(/^(.*?) ?(\w+)$/);
  const base = type.replace(/const |\*| /g, '');
  const stars = type.split('*').length - 1;
  return { name, base, stars, isConst: /const( \w+)? \*$/.test(type), doc: docOf(comment) };
}

export function readHeader(header) {
  const text = header.replace(/\r/g, '').replace(/^#.*\n|^ {2}: uint32_t\n/gm, '');
  const all = (source, pattern) => [...source.matchAll(new RegExp(DOC + pattern, 'gm'))];
  const enums = all(text, String.raw`^enum (\w+)\s*\{\n([^]*?)^\};`).map(([, doc, name, body]) => ({
    name,
    doc: docOf(doc),
    values: all(body, String.raw`^ +(\w+) = (\d+),`).map(([, doc, name, value]) => ({ name, value, doc: docOf(doc) })),
  }));
  const structs = all(text, String.raw`^typedef struct \{\n([^]*?)^\} (\w+);`).map(([, doc, body, name]) => ({
    name,
    doc: docOf(doc),
    fields: all(body, String.raw`^ +([\w *]+);`).map(([, doc, field]) => declared(field, doc)),
  }));
  const calls = all(text, String.raw`^FoemanStatus (foeman_\w+)\(([^)]*)\);`).map(([, doc, name, list]) => ({
    name,
    doc: docOf(doc),
    parameters: list.split(',').map((parameter) => declared(parameter)),
  }));
  return { enums, structs, calls };
}
