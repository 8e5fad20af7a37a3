// What the checks share: the programs under test, a browser, and a folder for what they make.

import { execFileSync } from "node:child_process";
import { mkdirSync } from "node:fs";
import { join, resolve } from "node:path";
import { chromium } from "playwright-core";

const target = resolve(import.meta.dirname, "../..", process.env.CARGO_TARGET_DIR ?? "target");
mkdirSync(join(target, "browser"), { recursive: true });

/** @param {string} name */
export const output = (name) => join(target, "browser", name);

/** @param {string} name */
export const chart = (name) => join(import.meta.dirname, "charts", name);

/**
 * Runs a program that cargo built, and returns what it prints.
 * @param {string} program
 * @param {string[]} args
 */
export const run = (program, args, input = "") =>
  execFileSync(join(target, "debug", program), args, { input, encoding: "utf8", stdio: "pipe", maxBuffer: Infinity });

export const launch = () =>
  chromium.launch({
    executablePath: process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim(),
    args: ["--disable-gpu", "--disable-quic"],
  });

/** The names and labels of `awkward.scxml`. */
export const AWKWARD = {
  names: ["</script><!--<script>", `"quoted"'`, "back\\N\\", "Привет→状態🙂", "&lt;#35;ﬂ°°60¶ß", "}{|<<fork>>", "end", "__proto__"],
  labels: [
    `</script>"\\é ['<b>a</b>' &&\n'\\\\n' != 'direction LR']`,
    "a:b;c ['%%{init: {}}%% --> [*] <img src=x>']",
    "['$$x$$ fa:fa-car **b** _i_ `c` [l](u)' == '']",
    "['style a:#f00; classDef b:#0f0;' == 'www.example.com']",
    "note a_b_c.d-e",
    "direction",
  ],
};
