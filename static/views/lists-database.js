// The remembered lists in IndexedDB. The database exists only while lists are remembered.
const DATABASE = "urlcrack";
const STORE = "lists";

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
function resultOf(request) {
  return new Promise((resolve, reject) => {
    request.addEventListener("success", () => resolve(request.result));
    request.addEventListener("error", () => reject(request.error));
  });
}

/**
 * No connection stays open, because it would keep another tab from deleting the database.
 * @template T
 * @param {IDBTransactionMode} mode
 * @param {(store: IDBObjectStore) => IDBRequest<T>} use
 * @returns {Promise<T>}
 */
async function inTransaction(mode, use) {
  const opening = indexedDB.open(DATABASE);
  opening.addEventListener("upgradeneeded", () => opening.result.createObjectStore(STORE));
  const database = await resultOf(opening);
  try {
    const transaction = database.transaction(STORE, mode);
    const request = use(transaction.objectStore(STORE));
    // A full disk shows only when the transaction ends.
    return await new Promise((resolve, reject) => {
      transaction.addEventListener("complete", () => resolve(request.result));
      transaction.addEventListener("abort", () => reject(transaction.error));
    });
  } finally {
    database.close();
  }
}

/**
 * @param {string} id
 * @returns {Promise<string | undefined>}
 */
export const readRecord = (id) => inTransaction("readonly", (store) => store.get(id));

/**
 * @param {string} id
 * @param {string} record
 */
export const writeRecord = (id, record) => inTransaction("readwrite", (store) => store.put(record, id));

/** @param {string} id */
export const deleteRecord = (id) => inTransaction("readwrite", (store) => store.delete(id));

export async function deleteAllRecords() {
  await resultOf(indexedDB.deleteDatabase(DATABASE));
}
