// Files for the user to keep.

/**
 * `othello-ann-bob-2026-03-14-0926.pgn`. The time tells two games of the same players apart.
 * @param {string[]} parts
 * @param {string} extension
 */
export function fileName(parts, extension) {
  const local = new Date(Date.now() - 60e3 * new Date().getTimezoneOffset()).toISOString();
  const words = parts.flatMap(
    (part) =>
      part
        .toLowerCase()
        .slice(0, 24)
        .match(/[\p{L}\p{N}]+/gu) ?? [],
  );
  return `${[...words, local.slice(0, 10), local.slice(11, 16).replace(":", "")].join("-")}.${extension}`;
}

/**
 * @param {HTMLAnchorElement} link
 * @param {string} name
 * @param {string} text
 */
export function offerDownload(link, name, text) {
  URL.revokeObjectURL(link.href);
  link.href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  link.download = name;
}
