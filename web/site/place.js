/** Where the games are stored. Sites at different paths of one host keep apart. */

export const STORE_NAME = `patience-${encodeURIComponent(new URL(".", location.href).pathname)}`;

/** Whether the stand-in for the private file system has been used. */
export async function isInIndexedDB() {
  const known = await indexedDB.databases?.().catch(() => []);
  return known?.some(({ name }) => name === STORE_NAME) ?? false;
}

export async function isAnythingStored() {
  const isInFiles = async () => Boolean(await (await navigator.storage.getDirectory()).getDirectoryHandle(STORE_NAME));
  return (await isInFiles().catch(() => false)) || isInIndexedDB().catch(() => false);
}
