//! Writes the lines of a puzzle's people, roles and unknowns, and the English for each.

use super::setting::{PuzzleSetting, SPOKE_TRULY};
use super::translation::{Translation, UnknownInEnglish};

/// What the remarks of each role must meet.
const CONDUCTS: [&str; 3] = ["said", "!said", "true"];
/// The one role where the puzzle says how many of each person's statements are true.
const NO_ROLE: &str = "person";

pub fn declare(setting: &PuzzleSetting, translation: &mut Translation) {
    let PuzzleSetting {
        glossary, cast, people, roles, deeds, propositions, needs_spoke_truly, ..
    } = setting;
    let Translation { declarations, unknowns, names, role_nouns, .. } = translation;
    let list = if cast.is_crowd { format!("1..{}", people.len()) } else { people.join(", ") };
    declarations.push(format!("people {list}"));
    names.clone_from(&cast.names);
    if roles.is_empty() {
        declarations.push(format!("role {NO_ROLE}: true"));
        *role_nouns = Some(vec![NO_ROLE.into()]);
    } else if glossary.roles.has_nouns() {
        let noun = |role| {
            glossary.roles.word_for(role).map_or(roles[role].clone(), |word| word.noun.clone())
        };
        *role_nouns = Some((0..roles.len()).map(noun).collect());
    }
    if *roles != ["knight", "knave"] {
        declarations.extend(
            roles.iter().zip(CONDUCTS).map(|(name, conduct)| format!("role {name}: {conduct}")),
        );
    }
    let mut add = |name: String, subject, predicates| {
        declarations.push(format!("unknown {name}"));
        unknowns.push(UnknownInEnglish { subject, predicates });
    };
    for (deed, name) in glossary.deeds.all.iter().zip(deeds) {
        add(format!("{name}[people]"), None, deed.predicates());
    }
    for (noun, name) in propositions {
        if noun == "raining" {
            add(name.clone(), Some("it"), ["is not raining".into(), "is raining".into()]);
        } else {
            add(
                name.clone(),
                Some("there"),
                [format!("is no {noun} here"), format!("is {noun} here")],
            );
        }
    }
    if *needs_spoke_truly {
        add(format!("{SPOKE_TRULY}[people]"), None, ["spoke falsely".into(), "spoke truly".into()]);
    }
}
