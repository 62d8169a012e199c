import { readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { gunzipSync } from "node:zlib";

/** The pages that a folder's manifest.jsonl lists, each with `file`, `url` and `html()`. */
export function savedPages(folder) {
  // npm runs scripts in the package's folder, and keeps the caller's in INIT_CWD.
  const root = resolve(process.env.INIT_CWD ?? ".", folder);
  const manifest = join(root, "manifest.jsonl");
  const text = new TextDecoder().decode(readFileSync(manifest));
  if (!text.trim()) throw new Error(`${manifest} lists no page`);
  return text.split("\n").flatMap((line, index) => {
    if (!line.trim()) return [];
    const { file, url } = parsed(line) ?? {};
    if (typeof file !== "string" || !/^https?:\/\//.test(url)) {
      throw new Error(
        `${manifest}, line ${index + 1}: expected a JSON object with "file" and an http(s) "url"`,
      );
    }
    const bytes = () => readFileSync(join(root, file));
    return [{ file, url, html: () => (file.endsWith(".gz") ? gunzipSync(bytes()) : bytes()) }];
  });
}

function parsed(line) {
  try {
    return JSON.parse(line);
  } catch {
    return undefined;
  }
}

/** Runs a script's work on the folder named on its command line, and reports a failure in one line. */
export async function withSavedPages(name, work) {
  try {
    if (process.argv.length !== 3) throw new Error(`give one folder of saved pages: ${name} DIR`);
    await work(savedPages(process.argv[2]));
  } catch (error) {
    console.error(`${name}: ${error.message}`);
    process.exitCode = 1;
  }
}
