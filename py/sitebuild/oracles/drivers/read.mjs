// Reads links with url.parse. The format is described in programs.py.
import { readFileSync } from "node:fs";
import { parse } from "node:url";

/** @param {string} line */
function read(line) {
  try {
    const { hostname, port, auth, pathname } = parse(Buffer.from(line, "hex").toString());
    return [hostname, port, auth?.split(":")[0], pathname].map((field) => Buffer.from(field ?? "").toString("hex"));
  } catch (error) {
    if (error instanceof URIError || error instanceof TypeError) return "!";
    throw error;
  }
}

console.log([process.versions.node, ...readFileSync(0, "ascii").split("\n").slice(0, -1).map(read)].join("\n"));
