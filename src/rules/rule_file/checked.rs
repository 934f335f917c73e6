//! A whole definition, read and checked.

use std::collections::BTreeMap;

use serde_json::{Map, Value};

use super::error::{RuleError, read};
use super::header::{Header, read_header, with_header_first};
use super::values::value_as_text;
use super::words::read_rules;
use super::write::check_writable;
use crate::rules::Rules;
use crate::rules::house_rules::{Implied, Offer, Offers};

/// A rule file that has been read and checked, with its parents folded in.
#[derive(Debug)]
pub(in crate::rules) struct RuleFile {
    pub definition: Map<String, Value>,
    pub header: Header,
    pub offers: Offers,
    /// The rules under the default house rules.
    pub rules: Rules,
}

impl RuleFile {
    pub(super) fn of(mut definition: Map<String, Value>) -> Result<Self, RuleError> {
        let header = read_header(&definition)?;
        let mut offers = read_offers(&definition, &read_rules(&definition)?)?;
        // A variant's `rules` become its own defaults, so that its whole file stands without them.
        if let Some(defaults) = definition.shift_remove("rules") {
            let defaults: BTreeMap<String, Value> = read(&defaults, "rules", &[])?;
            let asked = defaults.iter().map(|(name, value)| {
                let asked = offers.ask(name, &value_as_text(value));
                asked.map_err(|error| RuleError::new(&format!("rules.{name}"), error.cause()))
            });
            offers.apply(&asked.collect::<Result<Vec<_>, _>>()?, &mut definition);
            offers = read_offers(&definition, &read_rules(&definition)?)?;
        }
        let rules = read_rules(&definition)?;
        rules.validate()?;
        offers.check_values(&rules)?;
        check_writable(&definition)?;
        Ok(Self { definition: with_header_first(definition, &header), header, offers, rules })
    }
}

fn read_offers(definition: &Map<String, Value>, rules: &Rules) -> Result<Offers, RuleError> {
    let listed: Map<String, Value> =
        definition.get("house-rules").map_or(Ok(Map::new()), |listed| read(listed, "house-rules", &[]))?;
    // A variant withdraws a house rule of its parent by setting it to false.
    let kept = listed.into_iter().filter(|(_, offer)| *offer != false);
    let offers =
        kept.map(|(name, offer)| Ok((read::<Offer>(&offer, &format!("house-rules.{name}"), &[])?, name)));
    let implied: Vec<Implied> =
        definition.get("implied").map_or(Ok(Vec::new()), |implied| read(implied, "implied", &[]))?;
    Offers::new(offers.collect::<Result<_, RuleError>>()?, implied, rules)
}
