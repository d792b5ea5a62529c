//! Validates a profile's options, and makes its goal.

use std::sync::Arc;

use super::avoid::AvoidGoal;
use super::colour::ColourGoal;
use super::combo::ComboGoal;
use super::damage::DamageGoal;
use super::goal::Goal;
use super::keep::KeepGoal;
use super::orbs_left::OrbsLeftGoal;
use super::outcome::{Kinds, MOST_COMBOS};
use super::request::{ProfileKind, ProfileRequest};
use super::safe::SafeGoal;
use super::shaped::{Form, ShapedGoal};
use super::team::Team;
use crate::games::pad::board::{Orb, OrbSet, Size};
use crate::games::pad::notation::read_orb_set;
use crate::games::pad::rules::TRIPLE;
use crate::games::pad::stock::Stock;
use crate::input::{Invalid, LARGEST_WHOLE, shorten, within, within_u64};

const HEAVIEST_WEIGHT: f64 = 1000.0;
/// The default weight, 1. Weights are held in thousandths, so that ranks are integers.
const UNIT_WEIGHT: u32 = 1000;
/// A condition may count the combos that leaders add, so it may want more than a board makes.
const HIGHEST_CONDITION_TARGET: usize = 99;
/// A player who has shields or a resolve skill can bear more than all their HP.
const HIGHEST_PERCENT: f64 = 1000.0;

/// Where a profile stands in the request.
#[derive(Clone, Copy)]
pub(super) enum Role<'a> {
    /// Among the `profiles`, with the request's team.
    Profile(Option<&'a Arc<Team>>),
    /// In a bonus's `when`. A leader does not know the board, so no default depends on it there.
    Condition,
}

pub(super) fn goal(
    request: &ProfileRequest,
    role: Role,
    stock: &Stock,
) -> Result<Arc<dyn Goal>, Invalid> {
    require_known_options(request)?;
    let options = Options {
        request,
        role,
        stock,
    };
    Ok(match request.kind {
        ProfileKind::Combo => Arc::new(options.combo()?),
        ProfileKind::Colour => Arc::new(options.colour()?),
        ProfileKind::Orb => Arc::new(options.orbs_left()?),
        ProfileKind::Avoid => Arc::new(options.avoid()?),
        ProfileKind::Keep => Arc::new(options.keep()?),
        ProfileKind::Safe => Arc::new(options.safe()?),
        ProfileKind::Damage => Arc::new(options.damage()?),
        _ => Arc::new(options.shaped()?),
    })
}

fn require_known_options(request: &ProfileRequest) -> Result<(), Invalid> {
    let kind = request.kind;
    let known: &[&str] = match kind {
        ProfileKind::Combo => &["target", "exact", "orbs", "each"],
        ProfileKind::Colour => &["orbs", "count", "weights"],
        ProfileKind::Size | ProfileKind::Connected => &["orbs", "count", "size", "each"],
        ProfileKind::Orb => &["remaining"],
        ProfileKind::Avoid => &["orbs"],
        ProfileKind::Keep => &["orbs", "count"],
        ProfileKind::Safe => &["percent"],
        ProfileKind::Damage => &["target"],
        _ => &["orbs", "count", "each"],
    };
    let given = [
        ("target", request.target.is_some()),
        ("exact", request.exact == Some(true)),
        ("orbs", request.orbs.is_some()),
        ("count", request.count.is_some()),
        ("weights", request.weights.is_some()),
        ("size", request.size.is_some()),
        ("remaining", request.remaining.is_some()),
        ("each", request.each == Some(true)),
        ("percent", request.percent.is_some()),
    ];
    for (option, is_given) in given {
        if is_given && !known.contains(&option) {
            let known = known.join(", ");
            let detail = format!("the kind \"{kind}\" has no option {option}; it takes {known}");
            return Err(Invalid::value(option, detail));
        }
    }
    Ok(())
}

struct Options<'a> {
    request: &'a ProfileRequest,
    role: Role<'a>,
    stock: &'a Stock,
}

impl Options<'_> {
    fn combo(&self) -> Result<ComboGoal, Invalid> {
        let kinds = match (&self.request.orbs, self.request.each) {
            (Some(_), _) => Some(self.kinds()?),
            (None, Some(true)) => {
                let detail = "each asks for combos of every kind in orbs, so give orbs too";
                return Err(Invalid::value("each", detail));
            }
            (None, _) => None,
        };
        let (highest, default) = match self.role {
            Role::Profile(_) => {
                // Whoever names kinds wants a combo of them, even if the board has too few.
                let fewest = usize::from(kinds.is_some());
                (MOST_COMBOS, ComboGoal::most(kinds, self.stock).max(fewest))
            }
            Role::Condition => (HIGHEST_CONDITION_TARGET, 1),
        };
        let target = within("target", self.request.target, 0..=highest)?;
        Ok(ComboGoal {
            kinds,
            wanted: target.unwrap_or(default),
            has_target: target.is_some(),
            exact: self.request.exact == Some(true),
        })
    }

    fn colour(&self) -> Result<ColourGoal, Invalid> {
        let orbs = self.orbs()?;
        let default = match self.role {
            Role::Profile(_) => ColourGoal::available(orbs, self.stock),
            Role::Condition => orbs.len(),
        };
        Ok(ColourGoal {
            orbs,
            count: self.count(MOST_COMBOS)?.unwrap_or(default),
            weights: self.weights_in_thousandths(orbs)?,
        })
    }

    fn shaped(&self) -> Result<ShapedGoal, Invalid> {
        let size = || {
            let size = within("size", self.request.size, TRIPLE..=Size::MOST_CELLS)?;
            size.ok_or_else(|| Invalid::missing("size"))
        };
        let count = self.count(MOST_COMBOS)?;
        let (form, count) = match self.request.kind.shape() {
            Some(shape) => (Form::Shape(shape), count),
            None if self.request.kind == ProfileKind::Size => (Form::Size(size()?), count),
            None => (Form::Connected(size()?), count.or(Some(1))),
        };
        Ok(ShapedGoal {
            form,
            kinds: self.kinds()?,
            count,
            board_size: self.stock.board.size,
            min_erase: self.stock.matching.min_erase,
        })
    }

    fn orbs_left(&self) -> Result<OrbsLeftGoal, Invalid> {
        Ok(OrbsLeftGoal {
            remaining: within("remaining", self.request.remaining, 0..=Size::MOST_CELLS)?,
            min_erase: self.stock.matching.min_erase,
        })
    }

    fn avoid(&self) -> Result<AvoidGoal, Invalid> {
        Ok(AvoidGoal { orbs: self.orbs()? })
    }

    fn keep(&self) -> Result<KeepGoal, Invalid> {
        let orbs = self.orbs()?;
        if orbs.contains(Orb::Unseen) {
            let detail = "? is no kind that can be kept, since nobody knows what it is";
            return Err(Invalid::value("orbs", detail));
        }
        let all = KeepGoal::on_board(orbs, &self.stock.board);
        let count = self.count(Size::MOST_CELLS)?.unwrap_or(all);
        Ok(KeepGoal { orbs, count })
    }

    fn safe(&self) -> Result<SafeGoal, Invalid> {
        let percent = self.request.percent.unwrap_or(0.0);
        if !(0.0..=HIGHEST_PERCENT).contains(&percent) {
            let detail = format!("percent is {percent:?}, but must be from 0 to {HIGHEST_PERCENT}");
            return Err(Invalid::value("percent", detail));
        }
        Ok(SafeGoal {
            percent,
            min_erase: self.stock.matching.min_erase,
        })
    }

    fn damage(&self) -> Result<DamageGoal, Invalid> {
        let team = match self.role {
            Role::Profile(Some(team)) => Ok(Arc::clone(team)),
            Role::Profile(None) => Err("the kind \"damage\" needs a team; add team"),
            Role::Condition => Err("a bonus cannot depend on the damage that it changes"),
        };
        let target = within_u64("target", self.request.target, 1..=LARGEST_WHOLE)?;
        Ok(DamageGoal {
            team: team.map_err(|detail| Invalid::value("kind", detail))?,
            target: target.map(|target| target as f64),
            board_size: self.stock.board.size,
            min_erase: self.stock.matching.min_erase,
        })
    }

    fn count(&self, most: usize) -> Result<Option<usize>, Invalid> {
        within("count", self.request.count, 1..=most)
    }

    fn kinds(&self) -> Result<Kinds, Invalid> {
        Ok(Kinds {
            orbs: self.orbs()?,
            each: self.request.each == Some(true),
        })
    }

    fn orbs(&self) -> Result<OrbSet, Invalid> {
        let Some(letters) = &self.request.orbs else {
            return Ok(OrbSet::ATTACK);
        };
        let orbs = read_orb_set("orbs", letters)?;
        if orbs.len() == 0 {
            let detail = "orbs is empty; give letters, or leave it out for RBGLD";
            return Err(Invalid::value("orbs", detail));
        }
        Ok(orbs)
    }

    fn weights_in_thousandths(&self, orbs: OrbSet) -> Result<[u32; Orb::ALL.len()], Invalid> {
        let mut weights = [None; Orb::ALL.len()];
        for (letters, &weight) in self.request.weights.iter().flatten() {
            let field = format!("weights.{}", shorten(letters));
            let refuse = |detail: String| Err(Invalid::value(&field, detail));
            if !(0.0..=HEAVIEST_WEIGHT).contains(&weight) {
                return refuse(format!(
                    "the weight is {weight}, but must be from 0 to {HEAVIEST_WEIGHT}"
                ));
            }
            let named: Vec<Orb> = read_orb_set(&field, letters)?.iter().collect();
            let [orb] = named[..] else {
                return refuse("a weight's key is one orb letter, as in {\"R\": 2}".to_owned());
            };
            if !orbs.contains(orb) {
                return refuse(format!(
                    "{orb} has a weight, but is not among orbs; add it there"
                ));
            }
            if weights[orb as usize].is_some() {
                return refuse(format!("{orb} has two weights; keep one"));
            }
            weights[orb as usize] = Some((weight * f64::from(UNIT_WEIGHT)).round() as u32);
        }
        Ok(weights.map(|weight| weight.unwrap_or(UNIT_WEIGHT)))
    }
}
