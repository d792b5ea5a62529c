//! The proof that a candidate meets the wishes. It starts afresh from the cards, as a solve would,
//! and the level is labelled by that alone.

use rand::seq::SliceRandom;

use super::candidate::{Candidate, Shape};
use super::level::GeneratedLevel;
use super::miss::Miss;
use super::plan::Plan;
use super::pool::Sample;
use super::wishes::Wishes;
use crate::budget::{Budget, Spent};
use crate::games::Difficulty;
use crate::games::bits::bits;
use crate::games::cards::board::{Level, Slot};
use crate::games::cards::rules;
use crate::games::cards::solve::{NumberedLevel, Rating, Search};
use crate::games::difficulty::SolutionRange;
use crate::games::exact::Count;
use crate::games::wording::{counted, figure, listed};
use crate::production::{Attempt, Blame, Item, Random};

/// Nodes for a count. So a solve counts any level in good time.
const NODE_LIMIT: usize = 2_000_000;

pub fn prove(
    Wishes { plan, pool, .. }: &Wishes,
    shape: &Shape,
    sample: &Sample,
    candidate: Candidate,
    random: &mut Random,
    budget: &Budget,
) -> Result<Attempt, Spent> {
    let card = |slot: usize| pool.cards[sample.cards[candidate.card(slot)]].clone();
    let mut level = Level {
        rule: plan.rule.clone(),
        free_cards: bits(shape.all & !candidate.locked).map(card).collect(),
        layout: shape.layout.clone(),
    };
    for slot in bits(candidate.locked) {
        level.layout[shape.cells[slot]] = Slot::Card(card(slot));
    }
    level.free_cards.shuffle(random);

    let numbered = NumberedLevel::new(&level);
    let limit = plan.range.count_limit();
    let mut search = Search::new(&numbered.constraints, limit, NODE_LIMIT, budget);
    let end = search.run();
    let Some((count, placement)) = Count::settled(search.count, end)?.zip(search.first) else {
        let detail = "the levels that were found are too hard to count; raise max_locked, or make \
            them smaller";
        return Ok(Miss::Uncounted.blaming(Blame::new("max_locked", detail)));
    };
    if plan.range.distance(count.found) > 0 {
        return Ok(solutions_miss(plan.range, count));
    }
    if let Some(miss) = attributes_miss(plan, &level, budget)? {
        return Ok(miss);
    }
    let Rating { win_rate, effort } = Rating::new(&numbered.constraints, budget)?;
    if let Some(rates) = plan.rates.filter(|rates| !rates.contains(win_rate.rate)) {
        let advice = if win_rate.rate < rates.least {
            "allow more locks, or make the level smaller"
        } else {
            "make the level larger, or add an attribute to the rule"
        };
        let detail = format!(
            "no level with {rates} was found; the nearest had {}, so widen the range, {advice}",
            figure(win_rate.rate)
        );
        let miss = Miss::WinRate(rates.excess(win_rate.rate));
        return Ok(miss.blaming(Blame::new("win_rate", detail)));
    }

    let solution = numbered.filled(&placement);
    assert!(
        rules::is_solution(&level, &solution),
        "a solution keeps the rules"
    );
    let made = GeneratedLevel {
        rule: level.rule.clone(),
        free_cards: level.free_cards.clone(),
        level_layout: level.layout.clone(),
        solution,
        solution_count: count.found,
        count_exact: count.is_exact,
        difficulty: Difficulty::of(count.found),
        effort,
        win_rate: Some(win_rate.rate),
        win_rate_error: Some(win_rate.error),
        stage: plan.origin.as_ref().map(|origin| origin.index as u32 + 1),
    };
    let fingerprint = candidate.fingerprint(shape, &sample.rule_hashes);
    Ok(Attempt::Made(Item::new(&made, fingerprint)))
}

/// The miss of a level that has `count` solutions.
pub fn solutions_miss(range: SolutionRange, count: Count) -> Attempt {
    let (nearest, distance) = if count.is_exact {
        (
            counted(count.found as usize, "solution"),
            range.distance(count.found),
        )
    } else {
        // A count that was cut short may be any way off.
        ("more".to_owned(), u64::MAX)
    };
    let detail = format!("no level with {range} was found; the nearest had {nearest}");
    Miss::Solutions(distance).blaming(Blame::new(range.field, detail))
}

/// The miss of a level that is not shown to need every attribute of `must_use`.
fn attributes_miss(plan: &Plan, level: &Level, budget: &Budget) -> Result<Option<Attempt>, Spent> {
    let mut needless = Vec::new();
    for (name, attribute) in plan.must_use.names().iter().zip(plan.must_use.attributes()) {
        let lesser = Level {
            rule: level.rule.without(attribute),
            ..level.clone()
        };
        let constraints = NumberedLevel::new(&lesser).constraints;
        let mut search = Search::new(&constraints, 1, NODE_LIMIT, budget);
        let end = search.run();
        if Count::settled(search.count, end)? != Some(Count::NONE) {
            needless.push(name);
        }
    }
    let detail = format!(
        "no level that needs {} was found; the nearest could do without {}",
        listed(plan.must_use.names()),
        listed(&needless)
    );
    let miss = Miss::Attributes(needless.len()).blaming(Blame::new("must_use", detail));
    Ok((!needless.is_empty()).then_some(miss))
}
