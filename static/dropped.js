// The files of a drop, with those in its folders.

/**
 * A file under its path in the folder. This copies nothing.
 * @param {File} file
 * @param {string} path
 */
export function named(file, path) {
  return new File([file], path || file.name, { type: file.type });
}

/**
 * @param {FileSystemEntry} entry
 * @param {(path: string) => File} unreadable
 * @returns {Promise<File[]>}
 */
async function filesIn(entry, unreadable) {
  const path = entry.fullPath.slice(1);
  try {
    if (entry.isFile) {
      const file = /** @type {FileSystemFileEntry} */ (entry);
      return [named(await new Promise((resolve, reject) => file.file(resolve, reject)), path)];
    }
    const reader = /** @type {FileSystemDirectoryEntry} */ (entry).createReader();
    /** @type {FileSystemEntry[]} */
    const entries = [];
    // A browser gives a hundred at a time.
    for (;;) {
      const some = await new Promise((resolve, reject) => reader.readEntries(resolve, reject));
      if (!some.length) break;
      entries.push(...some);
    }
    const wanted = entries
      .filter(({ name }) => name !== ".git")
      .sort((a, b) => a.name.localeCompare(b.name, "en", { numeric: true }));
    return (await Promise.all(wanted.map((each) => filesIn(each, unreadable)))).flat();
  } catch {
    return [unreadable(path)];
  }
}

/** @type {WeakSet<File>} Stand-ins for what the browser would not hand over, so that the scan reports them. */
export const unreadableFiles = new WeakSet();

/** @param {DataTransfer} data It must be read before the event ends. */
export async function droppedFiles(data) {
  const unreadable = (/** @type {string} */ path) => {
    const file = new File([], path);
    unreadableFiles.add(file);
    return file;
  };
  const found = [...data.items].map((item) => {
    const [entry, file] = [item.webkitGetAsEntry(), item.getAsFile()];
    return entry?.isDirectory ? filesIn(entry, unreadable) : file ? [file] : [];
  });
  return (await Promise.all(found)).flat();
}
