//! Files that are generated from the application's code and committed. `UPDATE_SNAPSHOTS=1` rewrites them.

use std::collections::BTreeMap;

use ts_rs::{Config, TS, TypeVisitor};

use super::routes::list::{PREFIX, ROUTES};
use super::routes::{
    coach, daily, editor, games, history, household, real_pack, records, session, sharing, tables, transfer,
};
use super::{Failure, catalogue, jobs, matches};
use crate::testing::assert_current;

/// Collects the declarations of types and of all that they mention.
struct Declarations {
    config: Config,
    by_name: BTreeMap<String, String>,
}

impl TypeVisitor for Declarations {
    fn visit<T: TS + ?Sized + 'static>(&mut self) {
        if T::output_path().is_none() {
            return;
        }
        let text = format!("{}export {}\n", T::docs().unwrap_or_default(), T::decl(&self.config));
        match self.by_name.insert(T::ident(&self.config), text.clone()) {
            Some(namesake) => assert_eq!(namesake, text, "two types have one name"),
            None => T::visit_dependencies(self),
        }
    }
}

#[test]
fn the_pages_types_are_current() {
    let mut types = Declarations { config: Config::new().with_large_int("number"), by_name: BTreeMap::new() };
    types.visit::<jobs::Chance>();
    types.visit::<jobs::CoachStatus>();
    types.visit::<jobs::GameReview>();
    types.visit::<jobs::CostlyMove>();
    types.visit::<jobs::Comparison>();
    types.visit::<super::routes::lessons::ParReply>();
    types.visit::<super::routes::puzzles::PuzzleEntry>();
    types.visit::<super::routes::puzzles::PuzzleMark>();
    types.visit::<super::routes::puzzles::PuzzleView>();
    types.visit::<jobs::HintReply>();
    types.visit::<coach::Order>();
    types.visit::<jobs::WinnableDeal>();
    types.visit::<matches::LeagueRow>();
    types.visit::<super::routes::challenges::ChallengeEntry>();
    types.visit::<super::routes::challenges::Links>();
    types.visit::<super::routes::challenges::NewChallenge>();
    types.visit::<super::routes::challenges::Opened>();
    types.visit::<matches::LostMatch>();
    types.visit::<matches::MatchEntry>();
    types.visit::<matches::MatchView>();
    types.visit::<jobs::Par>();
    types.visit::<daily::Calendar>();
    types.visit::<editor::Definition>();
    types.visit::<jobs::Estimate>();
    types.visit::<editor::OwnFolder>();
    types.visit::<editor::Preview>();
    types.visit::<Failure>();
    types.visit::<super::tables::TableView>();
    types.visit::<super::history::Frames>();
    types.visit::<games::GameEntry>();
    types.visit::<catalogue::AtlasRow>();
    types.visit::<catalogue::GameSheet>();
    types.visit::<history::Bank>();
    types.visit::<household::Person>();
    types.visit::<history::Replay>();
    types.visit::<history::Statistics>();
    types.visit::<super::routes::matches::NewMatch>();
    types.visit::<jobs::FairAdvice>();
    types.visit::<real_pack::RealTable>();
    types.visit::<real_pack::RealTurn>();
    types.visit::<records::Blank>();
    types.visit::<records::Reading>();
    types.visit::<jobs::Solved>();
    types.visit::<session::Link>();
    types.visit::<session::Session>();
    types.visit::<sharing::Shares>();
    types.visit::<tables::Pulse>();
    types.visit::<super::tables::Turn>();
    types.visit::<transfer::Imported>();

    let header = "// Generated from the application's types by src/app/snapshots.rs.\n".to_owned();
    let file = [header].into_iter().chain(types.by_name.into_values()).collect::<Vec<_>>().join("\n");
    assert_current("web/types.d.ts", &file.replace(" \n", "\n"));
}

/// The tests of who may do what go through this list.
#[test]
fn the_list_of_routes_is_current() {
    let lines =
        ROUTES.iter().map(|route| format!("{:?} {} {PREFIX}{}\n", route.access, route.method, route.path));
    assert_current("tests/fixtures/routes.txt", &lines.collect::<String>());
}
