/** What `scripts/build-site.js` fills in: the addresses of files whose names change with each version. */
declare const BUILT: {
  tableWorker: string;
  solverWorker: string;
  /** By route, what it answers while nothing has been stored. */
  firstAnswers: Record<string, string>;
};

interface Window {
  /** The table's Worker, which the index starts before the page has loaded. Null once it is taken, or has failed. */
  firstWorker: Worker | null;
}
