import { defineConfig } from "vite";

/** Moves the script and the style sheet into the page, which leaves one file. */
const singleFile = {
  name: "single-file",
  enforce: "post",
  generateBundle(_, bundle) {
    const { "replay.html": page, ...parts } = bundle;
    for (const [name, part] of Object.entries(parts)) {
      const [tag, element] =
        part.type === "chunk"
          ? [/<script type="module"[^>]*><\/script>/, `<script type="module">${part.code}</script>`]
          : [/<link rel="stylesheet"[^>]*>/, `<style>${part.source}</style>`];
      if (!tag.test(page.source)) this.error(`the page has no place for ${name}`);
      page.source = page.source.replace(tag, () => element);
      delete bundle[name];
    }
  },
};

export default defineConfig({
  plugins: [singleFile],
  build: {
    outDir: "../crates/foeman-playtest/assets",
    emptyOutDir: false,
    modulePreload: false,
    rolldownOptions: { input: "replay.html" },
  },
});
