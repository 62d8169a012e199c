// Builds the operator's page. The server serves it; it is no part of the extension.
import { fileURLToPath } from "node:url";
import { build } from "esbuild";

await build({
  absWorkingDir: fileURLToPath(new URL("..", import.meta.url)),
  entryPoints: { admin: "src/admin/main.tsx", index: "src/admin/index.html", icon: "static/icons/icon.svg" },
  outdir: "dist-admin",
  bundle: true,
  minify: true,
  format: "esm",
  target: "es2022",
  loader: { ".html": "copy", ".svg": "copy" },
});
