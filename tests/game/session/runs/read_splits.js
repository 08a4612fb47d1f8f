// Prints what livesplit-core, which LiveSplit One is built on, reads in a splits file.
const core = require("livesplit-core");
const parsed = core.Run.parseString(require("fs").readFileSync(process.argv[2], "utf8"), "", false);
const kind = parsed.timerKind();
const run = parsed.unwrap();
const ms = (span) => span && Math.round(span.totalSeconds() * 1000);
const segments = Array.from({ length: run.len() }, (_, at) => run.segment(at));
console.log(JSON.stringify({
  kind,
  attempts: run.attemptCount(),
  finishes: Array.from({ length: run.attemptHistoryLen() }, (_, at) => ms(run.attemptHistoryIndex(at).time().realTime())),
  names: segments.map((one) => one.name()),
  best: segments.map((one) => ms(one.personalBestSplitTime().gameTime())),
  golds: segments.map((one) => ms(one.bestSegmentTime().realTime())),
  sumOfBest: ms(core.Analysis.calculateSumOfBest(run, false, false, 0)),
}));
