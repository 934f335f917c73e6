//! The released items of `patience::coach`.

use super::*;

fn advice_type() {
    fields!(Advice { best: Option<Move>, win_chance: f64 });
    implements!(Advice: Plain + Copy + Debug + PartialEq);
}

fn adviser_type() {
    let _: fn() -> Adviser = Adviser::new;
    let _: fn(&mut Adviser, &Seen) = Adviser::passed;
    let _: fn(&mut Adviser, &Seen) -> Option<Move> = Adviser::best_move;
    let _: fn(&mut Adviser, &Seen) -> Advice = Adviser::advise;
    implements!(Adviser: Plain + Default + Player);
}

fn aim_type() {
    let _ = |value: Aim| matches!(value, Aim::Win | Aim::Par | Aim::Progress);
    implements!(Aim: Plain + Copy + Debug + Eq + Serialize);
}

fn blame_type() {
    let _ = |value: Blame| matches!(value, Blame::CouldHaveKnown | Blame::Unlucky | Blame::Undecided);
    implements!(Blame: Plain + Copy + Debug + Eq + Serialize);
}

fn coach_type() {
    let _: fn() -> Coach = Coach::new;
    let _: fn(&mut Coach, &History, Search<'_>) -> Status = Coach::status;
    let _: fn(&mut Coach, &History, Search<'_>) -> Option<Hint> = Coach::hint;
    let _: fn(&mut Coach) = Coach::forget_undecided;
    implements!(Coach: Plain + Default);
}

fn grade_type() {
    const fn name(this: Grade) -> &'static str {
        Grade::name(this)
    }
    let _ = |(Grade::Easy | Grade::Medium | Grade::Hard): Grade| ();
    implements!(Grade: Plain + Copy + Debug + Eq + Serialize + DeserializeOwned);
}

fn greedy_player_type() {
    implements!(GreedyPlayer: Plain + Clone + Debug + Default + Player);
}

fn hint_type() {
    fields!(Hint { advised: Move, purpose: String, aim: Aim });
    implements!(Hint: Plain + Clone + Debug + Eq);
}

fn history_type() {
    let _: fn(Position) -> History = History::new;
    let _: fn(Position, &[Move]) -> Result<History, Refusal> = History::of;
    let _: fn(&mut History, Move) -> Result<(), Refusal> = History::play;
    let _: fn(&History) -> &[Move] = History::moves;
    let _: fn(&History) -> &[Position] = History::positions;
    let _: fn(&History) -> &Position = History::position;
    implements!(History: Plain + Clone + Debug);
}

fn par_type() {
    fields!(Par { piles: usize, proven: bool });
    implements!(Par: Plain + Copy + Debug + Eq + Serialize + for<'a> From<&'a Best>);
}

fn picker_type() {
    const fn new(game: Game) -> Picker {
        Picker::new(game)
    }
    let _: fn(Game, &mut Solver) -> Result<Picker, Scarcity> = Picker::grading;
    let _: fn(&Picker, &Position) -> Option<Grade> = Picker::grade;
    let _: fn(
        &Picker,
        DealNumber,
        Option<Grade>,
        &mut Solver,
    ) -> Result<(DealNumber, Option<Grade>), Scarcity> = Picker::pick;
    implements!(Picker: Plain + Clone + Debug);
}

fn player_trait() {
    /// Only `choose` is required.
    struct Idle;
    impl Player for Idle {
        fn choose(&mut self, _: &Seen) -> Result<Option<Move>, PlayerError> {
            Ok(None)
        }
    }
    let _: fn(&mut (dyn Player + 'static)) = Player::begin;
}

fn player_error_type() {
    let _: fn(Move, Refusal) -> PlayerError = PlayerError::Illegal;
    let _: fn(String) -> PlayerError = PlayerError::Failed;
    let _ = |value: PlayerError| matches!(value, PlayerError::Illegal(..) | PlayerError::Failed(..));
    implements!(PlayerError: Plain + Error);
}

fn playthrough_type() {
    fields!(Playthrough { moves: Vec<Move>, end: Position });
    implements!(Playthrough: Plain + Clone + Debug);
}

fn prospect_type() {
    let _ = |value: Prospect| {
        matches!(
            value,
            Prospect::Winnable
                | Prospect::NoLongerWinnable
                | Prospect::NeverWinnable
                | Prospect::Unwinnable
                | Prospect::Unknown
        )
    };
    implements!(Prospect: Plain + Copy + Debug + Eq + Serialize);
}

fn random_player_type() {
    let _: fn(u64) -> RandomPlayer = RandomPlayer::new;
    implements!(RandomPlayer: Plain + Clone + Debug + Player);
}

fn review_type() {
    fields!(Review { prospect: Prospect, turning_point: TurningPoint, slip: Option<Slip>, par: Option<Par> });
    implements!(Review: Plain + Clone + Debug + Eq);
}

fn scarcity_type() {
    let _: fn(u64) -> Scarcity = Scarcity::NoWins;
    let _: fn(Grade) -> Scarcity = Scarcity::NoneOf;
    let _ = |value: Scarcity| {
        matches!(value, Scarcity::NoWins(..) | Scarcity::TooFewToGrade | Scarcity::NoneOf(..))
    };
    implements!(Scarcity: Plain + Copy + Eq + Error);
}

fn slip_type() {
    fields!(Slip { number: usize, played: Move, better: Move, blame: Blame });
    implements!(Slip: Plain + Copy + Debug + Eq);
}

fn status_type() {
    fields!(Status { prospect: Prospect, last_winnable: Option<usize>, par: Option<Par> });
    implements!(Status: Plain + Copy + Debug + Eq + Serialize);
}

fn turning_point_type() {
    fields!(TurningPoint { last_winnable: Option<usize>, first_lost: Option<usize> });
    let _: fn(TurningPoint) -> Option<usize> = TurningPoint::lost_at;
    implements!(TurningPoint: Plain + Copy + Debug + Default + Eq);
}

fn free_items() {
    fn search<'a>(search: &'a mut dyn FnMut(&Position) -> Outcome) -> Search<'a> {
        search
    }
    fn play_out(player: &mut (impl Player + ?Sized), start: Position) -> Result<Playthrough, PlayerError> {
        patience::coach::play_out(player, start)
    }
    let _: fn(&Seen) -> Advice = patience::coach::advise;
    let _: fn(&Position) -> bool = patience::coach::is_dead_end;
    let _: fn(&History, Search<'_>) -> Review = patience::coach::review;
}
