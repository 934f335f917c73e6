// Generated from the application's types by src/app/snapshots.rs.

export type Action = { "type": "move", move: string, auto_play?: boolean, auto_finish?: boolean, } | { "type": "carry", from: string, count: number, to: string, auto_play?: boolean, auto_finish?: boolean, } | { "type": "finish" } | { "type": "undo" } | { "type": "redo" } | { "type": "restart" } | { "type": "give-up" } | { "type": "pause" } | { "type": "resume" } | { "type": "deal", deal?: string | null, rules?: HouseRuleChoices | null,
/**
 * The game on the table is set aside, and not left. If this deal is in play already, it goes on.
 */
visit?: boolean | null, } | { "type": "daily", date: string,
/**
 * By default, the usual one.
 */
level?: string | null, } | { "type": "puzzle", date: string, } | { "type": "guided-deal" } | { "type": "rewind", moves: number, } | { "type": "revisit", play: PlayId, moves: number, } | { "type": "take-up", play: PlayId, } | { "type": "next" };

/**
 * Where following hints leads.
 */
export type Aim = "win" | "par" | "progress" | "score";

/**
 * Some piles within a box. The whole table is one too.
 */
export type Arrangement = { width: number, height: number,
/**
 * Meant for a screen that is taller than it is wide.
 */
upright: boolean,
/**
 * Its cards make one shape, so they lie close however much room there is.
 */
snug: boolean,
/**
 * The game is known by this shape, which is worth smaller cards.
 */
figure: boolean, slots: Array<Slot>, };

/**
 * A game under one set of house rules.
 */
export type AtlasRow = { game: string,
/**
 * Empty under the usual rules.
 */
rules: Record<string, string | number>,
/**
 * Each of those, as in "Cards drawn: 1".
 */
rules_in_words: Array<string>, odds: Odds,
/**
 * No player wins more than this share beyond random play.
 */
most_skill: number,
/**
 * No card is hidden, so the adviser follows the solver and is not surveyed.
 */
open: boolean,
/**
 * The solver's limit for each deal.
 */
nodes: number, solver: SurveyCount, adviser: SurveyCount | null, greedy: SurveyCount | null, random: SurveyCount, published: Array<PublishedFigure>, };

export type Bank = {
/**
 * The winnings of the player's other games of this name, under any house rules that play for stakes.
 */
others: number, };

/**
 * What an import found of these.
 */
export type Belongings = {
/**
 * Own games that were not here already.
 */
new_games: number, new_challenges: number, settings: boolean, };

/**
 * Whether a slip could have been avoided without peeking.
 */
export type Blame = "could-have-known" | "unlucky" | "undecided";

/**
 * What a real table is entered on: an opening, for the sizes and faces of its piles, and the pack.
 */
export type Blank = { layout: Layout, board: Board, pack: string[],
/**
 * How many of those cards are in play.
 */
size: number,
/**
 * Null if there is no limit.
 */
redeals: number | null, };

export type Board = {
/**
 * In the order that the keyboard visits them, which is also from the lowest layer to the highest.
 */
piles: Array<PileView>,
/**
 * The legal moves, best first by what can be seen. A pair is here twice, once from each of its cards.
 */
offers: Array<Offer>, facts: Array<Fact>,
/**
 * The house rules that are not the usual ones, each in a word or two.
 */
house_rules: Array<string>, };

export type BrokenFile = { file: string,
/**
 * The cause, after the line and the key where those are known.
 */
fault: string, };

/**
 * A record whose moves are all legal.
 */
export type Brought = { link: string, deal: string | null,
/**
 * How many moves were played. Any that follow are a solution.
 */
played: number,
/**
 * Whether no move can follow those played.
 */
over: boolean,
/**
 * The title under which playing it would add its rules to the host's games, if they are new.
 */
adds: string | null,
/**
 * It has unknown cards, and so can only be followed beside a real pack.
 */
unknown: boolean,
/**
 * How a board was read: "in rows, as on the screen".
 */
read: string | null, game: string, title: string, rules: RulesInForce, };

export type Calendar = {
/**
 * Days done in a row, up to today or yesterday.
 */
streak: number, best_streak: number,
/**
 * The days tried, newest first.
 */
days: Array<CalendarDay>, medals: MedalTerms, };

/**
 * The best attempt at one day's deal.
 */
export type CalendarDay = { date: string, play: PlayId, result: string,
/**
 * Some attempt waits to be finished.
 */
in_play: boolean,
/**
 * Won or, as the deal of a game that cannot be lost, dealt out and played to its result.
 */
done: boolean,
/**
 * The result to paste to friends. It names no card.
 */
share: string,
/**
 * Null unless some attempt was done with no undo, restart or hint.
 */
unaided: Unaided | null,
/**
 * Null until it has been asked for.
 */
par: DealPar | null,
/**
 * The best that any attempt earned. None is gold until `par` is known.
 */
medal: Medal | null,
/**
 * What the next medal asks for.
 */
next_medal: string | null, outcome: PlayOutcome, score: number, moves: number, elapsed_ms: number,
/**
 * Restarts count too, since they also take moves back.
 */
undos: number, hints: number,
/**
 * In a game that is played for its number of piles, the cards still in the stock. Each counts as a pile.
 */
undealt: number, };

export type CardView = {
/**
 * Stays with the card through a game, and tells nothing about it.
 */
id: number,
/**
 * Rank and suit, as in "TD", if the player may see them.
 */
face: string | null,
/**
 * It lies face down, though a house rule may show its face.
 */
down: boolean,
/**
 * It can be picked up, whether or not it has anywhere to go.
 */
free: boolean, };

export type Carried = {
/**
 * In the order that they will lie.
 */
cards: Array<number>,
/**
 * With none, they leave the table.
 */
to: string | null,
/**
 * They go beneath the pile.
 */
under: boolean, };

export type ChallengeEntry = {
/**
 * Whether the asker has played it to the end.
 */
finished: boolean, id: MatchId, group: GroupId,
/**
 * Empty if the group has no name.
 */
group_name: string,
/**
 * Those that are not the usual ones, each in a word or two.
 */
house_rules: Array<string>, terms: Terms, phase: MatchPhase, created_at: number, starts_in_ms: number | null, ends_in_ms: number | null, players: number,
/**
 * Why nobody can join now, if that is so.
 */
closed: string | null,
/**
 * Why the match was called off, if it was.
 */
trouble: string | null,
/**
 * That the host ended it or its time ran out, as a sentence.
 */
ending: string | null, game: string, title: string, rules: RulesInForce, };

/**
 * Each is null if it would hold too much to be read.
 */
export type ChallengeLinks = {
/**
 * With every result that is known here.
 */
everyone: string | null,
/**
 * With only those of the asker's device, if it has any.
 */
own: string | null,
/**
 * Where other devices can reach this copy and join the challenge, if they can.
 */
address: string | null, };

export type Chance = { seq: number,
/**
 * From 0 to 1, for a player who follows the fair advice.
 */
win_chance: number, };

export type Clock = { elapsed_ms: number, running: boolean, };

export type CoachStatus = {
/**
 * That of the view that it is about.
 */
seq: number,
/**
 * The move that `lost_at` numbers, in words.
 */
losing_move: string | null,
/**
 * Whether it can be won.
 */
prospect: Prospect,
/**
 * How many moves lead to the latest position that is known to be winnable.
 */
last_winnable: number | null,
/**
 * The number, from 1, of the move that is proven to have lost the game.
 */
lost_at: number | null,
/**
 * Only in a folding game.
 */
par: FewestPiles | null, };

export type Comparison = {
/**
 * Of the move, from 1.
 */
number: number, played: Continuation,
/**
 * Null if none was found.
 */
better: Continuation | null, };

/**
 * A move, and the best play that was found after it.
 */
export type Continuation = { move: string, words: string,
/**
 * "wins in 98 moves", counted from the deal.
 */
outlook: string, verdict: "winnable" | "unwinnable" | "unknown", proven: boolean,
/**
 * The game before the move, with the move and that play as its solution.
 */
link: string | null, };

/**
 * A move after which the best is proven to be worse than before it, though the verdict is the same.
 */
export type CostlyMove = {
/**
 * The best after each of the two: "wins with 219 points".
 */
played_outlook: string, better_outlook: string,
/**
 * From 1.
 */
number: number, played: string, better: string, played_words: string, better_words: string, };

/**
 * How the deals numbered from 1 have come out.
 */
export type Counts = { won: number, lost: number, unknown: number, };

export type DealOrder = { rules: HouseRuleChoices, grade: Grade | null, };

export type DealPar = {
/**
 * The score in a game that is played for one, and wherever no win was found.
 */
measure: Measure,
/**
 * The moves, or the untimed score.
 */
value: number, lower_is_better: boolean,
/**
 * Whether it is that of a win.
 */
wins: boolean,
/**
 * Whether no play does better.
 */
proven: boolean,
/**
 * "par 98", "par 219 points".
 */
words: string, };

export type DealResult = { play: PlayId, result: string, outcome: PlayOutcome, score: number, moves: number, elapsed_ms: number,
/**
 * Restarts count too, since they also take moves back.
 */
undos: number, hints: number,
/**
 * In a game that is played for its number of piles, the cards still in the stock. Each counts as a pile.
 */
undealt: number, };

/**
 * A rule file as JSON.
 */
export type Definition = Record<string, any>;

/**
 * An address to open on another device.
 */
export type DeviceLink = { url: string,
/**
 * The address as a QR code, for the `src` of an image.
 */
qr: string,
/**
 * No other device can open it until the server is started with `--host 0.0.0.0`.
 */
loopback_only: boolean, };

export type Estimate = { counts: Counts,
/**
 * The ends of the 95% interval for the share of deals that can be won.
 */
low: number, high: number,
/**
 * Asking again would add no deal.
 */
complete: boolean, };

export type Fact = { name: string, value: string,
/**
 * It says what the score would, and more plainly.
 */
is_score: boolean, };

export type Failure = { code: FailureCode, error: string,
/**
 * The table as it stands, when an action on it was stale or refused.
 */
table?: TableView, };

export type FailureCode = "bad-request" | "stranger" | "forbidden" | "not-found" | "wrong-method" | "stale" | "too-large" | "refused" | "too-many" | "internal" | "not-saved";

export type FairAdvice = { best: string | null, win_chance: number, };

/**
 * How a pile's cards are spread. `reach` is how far the last may lie from the first.
 */
export type Fan = { "kind": "squared" } | { "kind": "down",
/**
 * With none, the pile may run to the foot of the table.
 */
reach: number | null, } | { "kind": "across", reach: number,
/**
 * How many cards from the top are spread, if not all.
 */
shown: number | null,
/**
 * How many cards lie squared at each step.
 */
bundle: number, rows: number, };

export type Fewest = { result: string, proven: boolean, };

/**
 * The fewest piles that a folding game such as Accordion can still come to.
 */
export type FewestPiles = {
/**
 * Some line leaves this many.
 */
piles: number,
/**
 * Whether no line leaves fewer.
 */
proven: boolean, };

export type Frames = { layout: Layout,
/**
 * The whole game's.
 */
moves: string[],
/**
 * How many moves come before the first frame.
 */
from: number, frames: Array<ReplayFrame>, };

export type GameEntry = { name: string, title: string, about: string, aliases: Array<string>,
/**
 * The names that it has under certain house rules.
 */
forms: Array<NamedForm>,
/**
 * The answers to its main choice, easiest first, if it has one.
 */
levels?: Array<Level>, shelf: Shelf, style: GameStyle, packs: number,
/**
 * When the player was last dealt it, if they have played it.
 */
dealt_at: number | null,
/**
 * The player has begun a game of it and not finished.
 */
in_play: boolean,
/**
 * Null if the atlas has not surveyed it.
 */
odds: Odds | null, sample?: Sample, };

/**
 * What decides a game. docs/researchers/atlas.md gives the bounds.
 */
export type GameKind = "luck" | "skill" | "puzzle";

/**
 * A position is named by the number of moves before it.
 */
export type GameReview = { prospect: Prospect, last_winnable: number | null, first_lost: number | null, slip: Slip | null,
/**
 * The moves that lost the game and were undone, in the order played.
 */
taken_back: Array<Slip>,
/**
 * How many undone lines may hold further slips.
 */
undecided_lines: number,
/**
 * In a folding game that was not won, the fewest piles that its start allowed.
 */
par: FewestPiles | null, };

export type GameSheet = { name: string, title: string, about: string, aliases: Array<string>,
/**
 * Empty if it is not known.
 */
origin: string, house_rules: Array<HouseRule>, rules: RulesInForce, words: Array<Section>,
/**
 * A few lines on how to win, for the main games.
 */
strategy: Array<string>,
/**
 * Null unless the atlas has surveyed just these house rules.
 */
odds: Odds | null, in_atlas: boolean, sample: Sample, };

export type GameStyle = "stock" | "open" | "rounds" | "heaps" | "runs" | "fans" | "placing" | "pairs" | "chains" | "gaps" | "other";

/**
 * The third of a game's winnable deals that a deal falls in, by how far simple players get without peeking.
 */
export type Grade = "easy" | "medium" | "hard";

/**
 * What comes along when a card is picked up.
 */
export type Grip = "above" | "alone" | "whole";

export type GroupId = number;

export type Guide = {
/**
 * Easiest first. Empty if the game has no main choice.
 */
levels: Array<Level>,
/**
 * The guided deal, which is played at the first level.
 */
deal: string, steps: Array<GuidedStep>,
/**
 * What is said after the last step.
 */
parting: string, };

export type GuidedStep = { move: string, says: string, };

export type Hint = { move: string, purpose: string,
/**
 * Null for fair advice.
 */
aim: Aim | null,
/**
 * A more tempting move that would lose, in words.
 */
passed_over: string | null, };

export type HintReply = { seq: number,
/**
 * Null if no move is of any use.
 */
hint: Hint | null, };

/**
 * A choice that a game offers, and how it stands.
 */
export type HouseRule = {
/**
 * The name in commands and records, such as `draw`.
 */
name: string,
/**
 * A few words for a form.
 */
label: string,
/**
 * A sentence on what the values mean. It may be empty.
 */
about: string,
/**
 * What may be chosen, such as `3` and `1`, or `yes` and `no`.
 */
values: Array<string>,
/**
 * The value that holds unless another is chosen, given the other choices.
 */
default: string,
/**
 * The value in force.
 */
value: string, };

/**
 * House rules by name.
 */
export type HouseRuleChoices = Record<string, string | number>;

export type Imported = {
/**
 * Games that were new, or had gone further than their copy here.
 */
added: number,
/**
 * How many of those were of the second kind.
 */
updated: number,
/**
 * Games that were here already.
 */
skipped: number,
/**
 * Entries that could not be read.
 */
failed: number,
/**
 * What was wrong with the first of those.
 */
errors: Array<string>,
/**
 * Set if the file had nothing in it.
 */
warning: string | null, belongings?: Belongings, };

export type Layout = {
/**
 * The same piles for screens of different shapes. The first is the traditional one.
 */
arrangements: Array<Arrangement>,
/**
 * In a row that wraps, how many piles back a pile may go, so that the page can mark them. Negative is forward.
 */
reach: Array<number>, };

export type LeagueRow = { rank: number, name: string, matches: number,
/**
 * First places, shared ones too.
 */
wins: number,
/**
 * One for each match played, and one for each player beaten in it.
 */
points: number, };

/**
 * One answer to a game's main choice, such as how many cards to draw.
 */
export type Level = { name: string, label: string, about: string,
/**
 * Empty at the usual level.
 */
rules: Record<string, string | number>, };

export type LostMatch = { title: string,
/**
 * A sentence.
 */
cause: string, at: number, };

export type MatchEntry = { id: MatchId, group: GroupId,
/**
 * Empty if the group has no name.
 */
group_name: string,
/**
 * Those that are not the usual ones, each in a word or two.
 */
house_rules: Array<string>, terms: Terms, phase: MatchPhase, created_at: number, starts_in_ms: number | null, ends_in_ms: number | null, players: number,
/**
 * Why nobody can join now, if that is so.
 */
closed: string | null,
/**
 * Why the match was called off, if it was.
 */
trouble: string | null,
/**
 * That the host ended it or its time ran out, as a sentence.
 */
ending: string | null, game: string, title: string, rules: RulesInForce, };

export type MatchFormat = "race" | "deadline" | "challenge";

export type MatchId = number;

export type MatchPhase = "preparing" | "lobby" | "countdown" | "live" | "over";

export type MatchView = { standings: Array<Standing>, rematch: MatchId | null, id: MatchId, group: GroupId,
/**
 * Empty if the group has no name.
 */
group_name: string,
/**
 * Those that are not the usual ones, each in a word or two.
 */
house_rules: Array<string>, terms: Terms, phase: MatchPhase, created_at: number, starts_in_ms: number | null, ends_in_ms: number | null, players: number,
/**
 * Why nobody can join now, if that is so.
 */
closed: string | null,
/**
 * Why the match was called off, if it was.
 */
trouble: string | null,
/**
 * That the host ended it or its time ran out, as a sentence.
 */
ending: string | null, game: string, title: string, rules: RulesInForce, };

export type Measure = "moves" | "score";

export type Medal = "bronze" | "silver" | "gold";

/**
 * What each medal is for, in words.
 */
export type MedalTerms = { bronze: string, silver: string, gold: string, };

export type NamedForm = { title: string, rules: RulesInForce, };

export type NewChallenge = { game: string, rules?: HouseRuleChoices, deals: number, winnable: boolean, undo: boolean, title: string,
/**
 * The name that its setter plays under. Empty, they have no seat yet.
 */
name: string, };

export type NewMatch = { game: string, rules?: HouseRuleChoices, terms: Terms,
/**
 * The group whose players and league it takes over. Without one, it begins a new group.
 */
group?: GroupId,
/**
 * A name for that new group.
 */
group_name?: string,
/**
 * The name that the host plays under. Empty, the host only watches; left out, the group's seats stay as they were.
 */
name?: string, };

/**
 * Shares are of all deals, from 0 to 1.
 */
export type Odds = {
/**
 * Proven winnable with every card known.
 */
winnable: number,
/**
 * Left undecided by the solver.
 */
unknown: number,
/**
 * Won by the best player surveyed that does not peek. The best possible play wins at least this.
 */
fair: number,
/**
 * Won by random play.
 */
random: number,
/**
 * What that player wins beyond random play. Skill is worth at least this.
 */
skill: number, kind: GameKind,
/**
 * How many the solver was given.
 */
deals: number, };

export type Offer = {
/**
 * What to send to play it.
 */
move: string,
/**
 * The card that the player takes hold of.
 */
card: number | null, from: string,
/**
 * The pile to drop that card on. With none, anywhere will do.
 */
to: string | null,
/**
 * It is what the stock does next.
 */
draws: boolean,
/**
 * A tap may play it without asking, because no choice that matters is taken from the player.
 */
sure: boolean,
/**
 * The cards that it moves. What the rules then do by themselves is left out.
 */
carried: Array<Carried>,
/**
 * "7 of diamonds to 8 of spades".
 */
words: string, };

export type OpenedChallenge = { challenge: MatchEntry,
/**
 * False for a visitor to a server who has yet to give a name. Nothing is stored until then.
 */
is_kept: boolean,
/**
 * The players whose results were new.
 */
added: Array<string>,
/**
 * A sentence for each result that failed its check.
 */
left_out: Array<string>, };

export type OwnFolder = { path: string,
/**
 * The names of the games in it.
 */
games: Array<string>, broken: Array<BrokenFile>, };

export type Par = {
/**
 * "2 piles", "this deal cannot be won".
 */
result: string, };

export type ParReply = { par: DealPar,
/**
 * The game's own moves or untimed score. Null for moves that have not won.
 */
own: number | null,
/**
 * "112 moves; par 98".
 */
against: string, };

export type PastGame = { play: PlayId, deal: string | null, daily: string | null, started_at: number,
/**
 * The score in words.
 */
result: string, on_table: boolean,
/**
 * It is in no statistic.
 */
practice: boolean, game: string, title: string, rules: RulesInForce, outcome: PlayOutcome, score: number, moves: number, elapsed_ms: number,
/**
 * Restarts count too, since they also take moves back.
 */
undos: number, hints: number,
/**
 * In a game that is played for its number of piles, the cards still in the stock. Each counts as a pile.
 */
undealt: number, };

export type Person = { id: PlayerId,
/**
 * Null until the host gives one.
 */
name: string | null, };

export type PileView = { id: string,
/**
 * In words: "column 5".
 */
name: string, zone: Zone,
/**
 * From the bottom.
 */
cards: Array<CardView>, grip: Grip,
/**
 * What its outline shows: a rank, a suit, "cell", "redeal", "spent" or nothing.
 */
mark: string,
/**
 * A few characters to show on it, such as how many cards it holds.
 */
badge: string | null,
/**
 * Why the stock will do nothing now.
 */
refusal: string | null,
/**
 * The only card that a gap takes, which a tap on the gap fetches.
 */
wants: string | null, };

export type PlayId = number;

export type PlayOutcome = "untouched" | "open" | "won" | "lost" | "ended";

/**
 * One of the moves that an action played.
 */
export type Played = { move: string, auto: boolean,
/**
 * The board after it. Null for the last move, after which comes the table's own.
 */
board: Board | null, };

export type PlayerId = number;

export type Preview = { "type": "game", sheet: GameSheet,
/**
 * The text of its rule file.
 */
file: string, } | { "type": "mistake",
/**
 * Such as "tableau.piles" or "deal.0". It is empty if no one key is at fault.
 */
key: string, cause: string, };

/**
 * Whether a game can be won, with every card known.
 */
export type Prospect = "winnable" | "no-longer-winnable" | "never-winnable" | "unwinnable" | "unknown";

/**
 * The percent winnable by somebody else's count, with its digits as they gave them.
 */
export type PublishedFigure = { percent: string, margin: string, source: string,
/**
 * How their rules were not ours, if they were not.
 */
differs: string | null, };

export type Pulse = { seq: number, clock: Clock, };

export type PuzzleEntry = { id: number, play: PlayId,
/**
 * When its game was dealt.
 */
started_at: number,
/**
 * Of the move to be found, from 1.
 */
number: number, solved: boolean, game: string, title: string, rules: RulesInForce, };

export type PuzzleMark = {
/**
 * After the move. The puzzle is solved if it is winnable.
 */
verdict: "winnable" | "unwinnable" | "unknown", };

export type PuzzleView = { title: string, play: PlayId, layout: Layout, board: Board,
/**
 * The move that lost, and one that would not have, for a player who gives up.
 */
played_words: string, better: string, better_words: string, };

export type Reading = { records: Array<Brought>,
/**
 * What is wrong with the entries that could not be read.
 */
faults: Array<string>,
/**
 * The file goes on beyond these.
 */
more: boolean,
/**
 * The ways to read the first entry that is ambiguous.
 */
ways: Array<WayToRead>, };

export type RealTable = { link: string, title: string, layout: Layout, board: Board, moves: number, won: boolean,
/**
 * How many of its cards are unknown.
 */
unknown: number,
/**
 * The unknown cards that have turned up. No move can be made until they are named.
 */
to_name: Array<TurnedUp>, pack: string[],
/**
 * What an unknown card may be.
 */
unnamed: string[], };

export type RealTurn = { "type": "move", move: string, } | { "type": "carry", from: string, count: number, to: string, } | { "type": "name", card: number, face: string, };

export type Replay = { past: PastGame, layout: Layout,
/**
 * The whole game's.
 */
moves: string[],
/**
 * How many moves come before the first frame.
 */
from: number, frames: Array<ReplayFrame>, };

export type ReplayFrame = { board: Board, score: number, };

export type Role = "host" | "guest" | "stranger";

/**
 * The value of each of a game's house rules.
 */
export type RulesInForce = Record<string, string>;

/**
 * A deal to show what a game looks like.
 */
export type Sample = { layout: Layout, board: Board, };

export type ScoreCount = { score: number, count: number, };

export type SeatId = number;

/**
 * Where a table stands in its match.
 */
export type SeatView = { match: MatchId, name: string,
/**
 * Which of the match's deals this is, from 1.
 */
round: number, rounds: number, undo: boolean,
/**
 * This deal's result is final.
 */
closed: boolean, match_over: boolean, ends_in_ms: number | null, };

/**
 * One part of the rules in words.
 */
export type Section = { topic: string, heading: string, sentences: Array<string>, example: string[], };

export type Session = { role: Role,
/**
 * A site that links for friends should lead to.
 */
site: string | null, };

/**
 * One record in two forms. It holds the rules, the cards and the moves, and nothing about the player.
 */
export type Share = { link: string, file: string, };

export type Shares = { deal: Share, position: Share, game: Share, };

export type Shelf = "front" | "more" | "own";

export type Slip = { blame: Blame,
/**
 * The position before it is one of the replay's.
 */
in_replay: boolean,
/**
 * The moves that lead to that position.
 */
earlier: string[],
/**
 * From 1.
 */
number: number, played: string, better: string, played_words: string, better_words: string, };

/**
 * Where a pile's bottom card lies.
 */
export type Slot = { pile: string, zone: Zone, x: number, y: number, fan: Fan,
/**
 * Whether the place shows when it is empty.
 */
outlined: boolean, };

export type Solved = { verdict: "winnable" | "unwinnable" | "unknown",
/**
 * The record with the line that was found as its solution, if one was.
 */
link: string | null,
/**
 * In a folding game, the fewest piles that were found.
 */
best: Fewest | null, };

export type Standing = {
/**
 * From 1. Equal results share a rank.
 */
rank: number, seat: SeatId, name: string,
/**
 * The table to play at, if the seat is the asker's.
 */
table: string | null, adviser: boolean,
/**
 * Another seat is played on the same device, whose player may have seen these cards.
 */
shared_device: boolean, finished: boolean,
/**
 * Whether the player has done more than look. Only then does the rank count, here and in the league.
 */
played: boolean, won: number,
/**
 * Over all deals. One that was not begun counts as it was dealt.
 */
score: number, result: string,
/**
 * Whole seconds, over all deals.
 */
seconds: number, undos: number,
/**
 * Those begun so far. None, once the match is over, for a player who only looked.
 */
deals: Array<DealResult>, };

export type Statistics = {
/**
 * The sum of the scores, where they are money.
 */
winnings: number | null, game: string, title: string, rules: RulesInForce, played: number, won: number,
/**
 * Wins with no undo, restart or hint.
 */
won_unaided: number,
/**
 * Wins in a row, up to the latest game.
 */
streak: number, best_streak: number, best_score: number | null,
/**
 * The quickest win.
 */
best_time_ms: number | null,
/**
 * The same two, among the games with no undo, restart or hint.
 */
best_unaided_score: number | null, best_unaided_time_ms: number | null, lower_is_better: boolean,
/**
 * What the score counts, such as "piles".
 */
unit: string,
/**
 * How often each score was reached, lowest first.
 */
scores: Array<ScoreCount>,
/**
 * Whether each of the latest games was won, oldest first.
 */
recent: Array<boolean>, };

/**
 * One player's deals, with the 95% interval of its share.
 */
export type SurveyCount = { deals: number, won: number, undecided: number, low: number, high: number, };

export type TableAsRead = { layout: Layout, board: Board, };

export type TableStatus = "playing" | "paused" | "won" | "dead-end" | "ended";

export type TableView = { seq: number, play: PlayId, deal: string | null,
/**
 * The date, if this is a daily deal or, with no `deal`, a daily puzzle.
 */
daily: string | null,
/**
 * Set in a match.
 */
seat: SeatView | null,
/**
 * Null in the reply to an action that keeps the deal.
 */
layout: Layout | null,
/**
 * Null while the game is paused.
 */
board: Board | null, played: Array<Played>, status: TableStatus, score: number, result: string, moves: number, clock: Clock, can_undo: boolean, can_redo: boolean,
/**
 * The move that a redo would play, without its auto-play.
 */
undone: string | null, can_finish: boolean,
/**
 * The game is played for its result and the pack is dealt out, so `give-up` takes that result.
 */
can_take_result: boolean,
/**
 * How many cards of the stock would each count as a pile, if the game ended here.
 */
undealt: number,
/**
 * False where the deal alone decides the game.
 */
has_choices: boolean, undos: number, hints: number, game: string, title: string, rules: RulesInForce,
/**
 * The game is in no statistic.
 */
practice: boolean,
/**
 * The newest of the games that wait to be taken up again.
 */
set_aside: Array<Unfinished>,
/**
 * The house rules that the next deal changes from the usual ones. Null if it keeps those on the table.
 */
next_rules: Record<string, string | number> | null,
/**
 * The name of the level whose house rules are in force, if there is one.
 */
level: string | null, has_guide: boolean,
/**
 * Sent until the game's first move, and during the guided deal.
 */
guide: Guide | null,
/**
 * In the guided deal, how many of the first moves were the guide's.
 */
guided: number | null,
/**
 * The score is money, which goes into a bank.
 */
for_stakes: boolean, };

export type Terms = { format: MatchFormat, deals: number,
/**
 * Whether only deals that are proven winnable are dealt.
 */
winnable: boolean, undo: boolean,
/**
 * How long the match lasts from its start. A race may have no limit.
 */
minutes: number | null, };

export type Turn = {
/**
 * That of the last view received.
 */
seq: number,
/**
 * New for each action, and the same when one is sent again.
 */
id: string, action: Action, };

export type TurnedUp = { card: number,
/**
 * In words: "column 5".
 */
pile: string, };

/**
 * The best score and the fewest moves among such attempts.
 */
export type Unaided = { score: number, moves: number, };

/**
 * A game that is begun and not finished.
 */
export type Unfinished = { play: PlayId, deal: string | null, daily: string | null, moves: number, };

export type WayToRead = {
/**
 * What to add to `read_as` to choose it.
 */
read_as: string,
/**
 * "in rows, as on the screen".
 */
words: string,
/**
 * Null if it leaves a further choice.
 */
table: TableAsRead | null, };

export type WinnableDeal = { deal: string,
/**
 * Null if none was asked for, or the game has no grades.
 */
grade: Grade | null, };

export type Zone = "stock" | "waste" | "reserve" | "cell" | "foundation" | "tableau";
