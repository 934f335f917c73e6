/** What `scripts/build-site.js` fills in: the addresses of files whose names change with each version. */
declare const BUILT: {
  tableWorker: string;
  solverWorker: string;
  /** By route, what it answers while nothing has been stored. */
  firstAnswers: Record<string, string>;
};
