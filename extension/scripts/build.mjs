// Builds the extension into dist/, or into the folder given as the first argument.
import { existsSync } from "node:fs";
import { cp, readdir } from "node:fs/promises";
import { basename, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";

const root = fileURLToPath(new URL("..", import.meta.url));
const outdir = resolve(process.argv[2] ?? join(root, "dist"));

// A page is a folder with index.html and main.tsx. It becomes NAME.html, NAME.js and NAME.css.
const folders = ["panel", ...(await readdir(join(root, "src/pages"))).map((name) => `pages/${name}`)];
const pages = folders.map((name) => join(root, "src", name)).filter((page) => existsSync(`${page}/main.tsx`));

await cp(join(root, "static"), outdir, { recursive: true });
await Promise.all(pages.map((page) => cp(`${page}/index.html`, join(outdir, `${basename(page)}.html`))));
await build({
  absWorkingDir: root,
  entryPoints: {
    content: "src/content/main.ts",
    worker: "src/worker/main.ts",
    ...Object.fromEntries(pages.map((page) => [basename(page), `${page}/main.tsx`])),
  },
  outdir,
  bundle: true,
  minify: true,
  charset: "utf8",
  target: ["chrome132", "firefox140"],
  loader: { ".svg": "dataurl" },
  logLevel: "warning",
});
