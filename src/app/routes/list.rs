//! Every route. A route cannot be added without saying who may use it.

use super::route::Access::{Anyone, Host, Player};
use super::route::{Route, route};
use super::{
    coach, daily, editor, games, history, matches, real_pack, records, session, settings, sharing, tables,
    transfer,
};
use crate::app::base::limits::{FILE_BYTES, IMPORT_BYTES};
use crate::formats::MAX_BYTES;

pub(crate) const PREFIX: &str = "/api/v1";

pub(crate) static ROUTES: &[Route] = &[
    route(Anyone, "GET", "/session", session::session),
    route(Host, "POST", "/pairings", session::pair),
    route(Host, "DELETE", "/pairings", session::unpair),
    route(Player, "GET", "/games", games::list),
    route(Player, "GET", "/games/{game}", games::describe),
    route(Player, "GET", "/tables/{table}", tables::look),
    route(Player, "POST", "/tables/{table}", tables::act),
    route(Player, "POST", "/tables/{table}/presence", tables::attend),
    route(Player, "GET", "/tables/{table}/status", coach::status),
    route(Player, "POST", "/tables/{table}/hint", coach::hint),
    route(Player, "GET", "/tables/{table}/chance", coach::chance),
    route(Player, "GET", "/plays/{play}/review", coach::review),
    route(Player, "POST", "/games/{game}/winnable", coach::take_deal),
    route(Player, "PUT", "/games/{game}/winnable", coach::prepare_deals),
    route(Player, "GET", "/settings", settings::read),
    route(Player, "PATCH", "/settings", settings::change),
    route(Player, "GET", "/statistics", history::statistics),
    route(Player, "GET", "/plays", history::past_games),
    route(Player, "GET", "/plays/{play}", history::replay),
    route(Player, "GET", "/plays/{play}/record", transfer::record),
    route(Player, "GET", "/export", transfer::export),
    route(Host, "POST", "/import", transfer::import).taking(IMPORT_BYTES),
    route(Host, "GET", "/games/{game}/draft", editor::draft),
    route(Host, "POST", "/drafts/preview", editor::preview).taking(MAX_BYTES),
    route(Host, "POST", "/drafts/estimate", editor::estimate).taking(MAX_BYTES),
    route(Host, "GET", "/own-games", editor::folder),
    route(Host, "POST", "/own-games", editor::add).taking(MAX_BYTES),
    route(Host, "PUT", "/own-games/{game}", editor::update).taking(MAX_BYTES),
    route(Host, "DELETE", "/own-games/{game}", editor::remove),
    route(Player, "GET", "/plays/{play}/shares", sharing::shares),
    route(Host, "GET", "/games/{game}/blank", records::blank),
    route(Host, "POST", "/records/read", records::read).taking(FILE_BYTES),
    route(Host, "POST", "/records/frames", records::frames).taking(FILE_BYTES),
    route(Host, "POST", "/records/solve", records::solve).taking(FILE_BYTES),
    route(Host, "POST", "/records/play", records::play).taking(FILE_BYTES),
    route(Host, "POST", "/records/follow", real_pack::follow).taking(FILE_BYTES),
    route(Host, "POST", "/records/advise", real_pack::advise).taking(FILE_BYTES),
    route(Host, "POST", "/records/guess", real_pack::guess).taking(FILE_BYTES),
    route(Player, "GET", "/daily/{game}", daily::calendar),
    route(Player, "GET", "/matches", matches::list),
    route(Host, "POST", "/matches", matches::create),
    route(Player, "GET", "/matches/{match}", matches::look),
    route(Host, "POST", "/matches/{match}/invitations", matches::invite),
    route(Anyone, "POST", "/invitations/read", matches::read_invitation),
    route(Anyone, "POST", "/invitations/accept", matches::accept_invitation),
    route(Player, "POST", "/matches/{match}/seats", matches::add_seat),
    route(Player, "DELETE", "/matches/{match}/seats/{seat}", matches::remove_seat),
    route(Host, "POST", "/matches/{match}/adviser", matches::seat_adviser),
    route(Host, "POST", "/matches/{match}/start", matches::start),
    route(Host, "POST", "/matches/{match}/end", matches::end),
    route(Player, "POST", "/matches/{match}/rematch", matches::rematch),
    route(Player, "GET", "/matches/{match}/par", matches::par),
    route(Player, "GET", "/matches/{match}/league", matches::league),
    route(Player, "GET", "/matches/{match}/results.csv", matches::results),
];
