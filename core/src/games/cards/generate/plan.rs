//! The wishes of one stage, once they are known to be sound. A request without stages is one.

use super::deck::BUILT_IN;
use super::rates::RateRange;
use super::request::GenerateRequest;
use super::size::LevelSize;
use super::stage::{LevelOrder, Origin, Stage};
use crate::games::cards::board::MOST_SLOTS;
use crate::games::cards::names::{Codes, Deck};
use crate::games::cards::{Card, Layout, Rule};
use crate::games::difficulty::SolutionRange;
use crate::input::{Invalid, at_most, within};
use crate::production::{Blame, MOST_ITEMS};

const LARGEST_DECK: usize = 2000;
const USUAL_ROW: usize = 8;

/// Where the cards come from.
#[derive(Clone, Copy, PartialEq)]
pub enum Source {
    Cards,
    Deck,
    BuiltIn,
}

/// What gives the levels their slots.
#[derive(Clone)]
pub enum Frame {
    Size(LevelSize),
    Layout(Layout),
}

#[derive(Clone)]
pub struct Plan {
    /// `None` if the request has no stages.
    pub origin: Option<Origin>,
    pub count: usize,
    pub order: LevelOrder,
    pub rule: Rule,
    pub source: Source,
    /// The request's cards, its deck, or the built-in one.
    pub stock: Vec<Card>,
    pub starters: Vec<Card>,
    pub frame: Frame,
    pub range: SolutionRange,
    pub rates: Option<RateRange>,
    pub must_use: Rule,
    pub max_locked: Option<usize>,
}

impl Plan {
    /// The plan of a request that has no stages.
    pub fn of_request(request: &GenerateRequest, codes: Codes) -> Result<Self, Invalid> {
        Self::new(request, deck_of(request, codes), codes)
    }

    /// `drawn_from` is the request's deck, or the built-in one.
    fn new(request: &GenerateRequest, drawn_from: Deck, codes: Codes) -> Result<Self, Invalid> {
        let (source, stock) = stock(request, drawn_from)?;
        let deck = match source {
            Source::Cards => Deck {
                cards: &stock,
                title: "cards",
                codes: codes.min(Codes::OwnOrPlain),
                outer: Some(&drawn_from),
            },
            Source::Deck | Source::BuiltIn => drawn_from,
        };
        let starters = request.starter_cards.as_deref().unwrap_or_default();
        at_most("starter_cards", starters, MOST_SLOTS)?;
        let starters = deck.look_up_all("starter_cards", starters)?;
        let frame = frame(request, deck)?;

        let rule = request.rule.clone();
        rule.require_known(stock.iter().chain(&starters).chain(&frame.locks()))?;
        let must_use = request.must_use.clone().unwrap_or_default();
        must_use.require_within("must_use", &rule)?;
        Ok(Self {
            origin: None,
            count: within("count", request.count, 1..=MOST_ITEMS)?.unwrap_or(1),
            order: request.order.unwrap_or_default(),
            range: SolutionRange::new(request.difficulty, request.solutions)?,
            rates: request.win_rate.map(RateRange::new).transpose()?,
            max_locked: within("max_locked", request.max_locked, 0..=MOST_SLOTS)?,
            rule,
            source,
            stock,
            starters,
            frame,
            must_use,
        })
    }

    /// The plan of the stage with this index in `request`.
    pub fn of_stage(
        request: &GenerateRequest,
        stage: &Stage,
        index: usize,
        codes: Codes,
    ) -> Result<Self, Invalid> {
        let origin = Origin {
            index,
            fields: stage.fields(),
        };
        let plan = || {
            let mut merged = stage.laid_over(request);
            let whole = deck_of(request, codes);
            let Some(part) = &stage.deck else {
                return Self::new(&merged, whole, codes);
            };
            at_most("deck", part, LARGEST_DECK)?;
            merged.deck = Some(whole.look_up_all("deck", part)?);
            require_one_source(stage.cards.as_deref(), merged.deck.as_deref())?;
            let part = Deck {
                outer: Some(&whole),
                ..deck_of(&merged, codes)
            };
            Self::new(&merged, part, codes)
        };
        match plan() {
            Ok(plan) => Ok(Self {
                origin: Some(origin),
                ..plan
            }),
            Err(mut invalid) => {
                origin.locate(invalid.field.get_or_insert_default(), &mut invalid.detail);
                Err(invalid)
            }
        }
    }

    /// `blame`, with its field as the request has it.
    pub fn locate(&self, mut blame: Blame) -> Blame {
        if let Some(origin) = &self.origin {
            origin.locate(&mut blame.field, &mut blame.detail);
        }
        blame
    }

    pub fn has_layout(&self) -> bool {
        matches!(self.frame, Frame::Layout(_))
    }

    /// Whether a wish is met by annealing, which makes an attempt far longer.
    pub fn needs_annealing(&self) -> bool {
        self.rates.is_some() || !self.must_use.attributes().is_empty() || self.is_narrow()
    }

    /// Whether taking a lock away is likely to step over the wished numbers of solutions, since it
    /// mostly multiplies them.
    pub fn is_narrow(&self) -> bool {
        let SolutionRange { least, most, .. } = self.range;
        least > 2 && most.is_some_and(|most| most < 2 * least)
    }
}

impl Frame {
    /// One for each size that is allowed.
    pub fn layouts(&self) -> Vec<Layout> {
        match self {
            Self::Size(size) => size.layouts(),
            Self::Layout(layout) => vec![layout.clone()],
        }
    }

    pub fn locks(&self) -> Vec<Card> {
        match self {
            Self::Size(_) => Vec::new(),
            Self::Layout(layout) => layout.cards().cloned().collect(),
        }
    }
}

/// Refuses `cards` beside `deck`, unless they are written so as to pick named cards from it.
pub fn require_one_source(cards: Option<&[Card]>, deck: Option<&[Card]>) -> Result<(), Invalid> {
    let Some((cards, deck)) = cards.zip(deck) else {
        return Ok(());
    };
    let has_names = deck.iter().any(|card| !card.values("name").is_empty());
    if has_names && cards.iter().any(|card| card.text().is_some()) {
        return Ok(());
    }
    let detail = "give cards or deck, not both, unless cards picks from the deck by name";
    Err(Invalid::value("deck", detail))
}

/// The deck in which the request's names are looked up.
fn deck_of(request: &GenerateRequest, codes: Codes) -> Deck<'_> {
    let has_name = |card: &Card| !card.values("name").is_empty();
    match &request.deck {
        Some(cards) => Deck {
            cards,
            title: "the deck",
            // A plain card is out of place only among cards that all have names.
            codes: if cards.iter().all(has_name) {
                codes
            } else {
                codes.min(Codes::OwnOrPlain)
            },
            outer: None,
        },
        // It has three of most red cards, so its codes would seldom pick one.
        None => Deck {
            cards: &BUILT_IN,
            title: "the built-in deck",
            codes: Codes::Plain,
            outer: None,
        },
    }
}

fn stock(request: &GenerateRequest, deck: Deck) -> Result<(Source, Vec<Card>), Invalid> {
    let lists = [
        ("cards", &request.cards, MOST_SLOTS),
        ("deck", &request.deck, LARGEST_DECK),
    ];
    for (field, cards, most) in lists {
        if cards.as_ref().is_some_and(Vec::is_empty) {
            let detail = format!("{field} is empty; leave it out for the built-in deck");
            return Err(Invalid::value(field, detail));
        }
        at_most(field, cards.as_deref().unwrap_or_default(), most)?;
    }
    Ok(match (&request.cards, &request.deck) {
        (Some(cards), _) => (Source::Cards, deck.look_up_all("cards", cards)?),
        (None, Some(_)) => (Source::Deck, deck.cards.to_vec()),
        (None, None) => (Source::BuiltIn, deck.cards.to_vec()),
    })
}

fn frame(request: &GenerateRequest, deck: Deck) -> Result<Frame, Invalid> {
    let refuse = |detail| Err(Invalid::value("level_layout", detail));
    match (&request.level_size, &request.level_layout) {
        (Some(_), Some(_)) => refuse("give level_size or level_layout, not both"),
        (Some(size), None) => Ok(Frame::Size(size.clone())),
        (None, Some(layout)) if layout.open_slots().next().is_none() => {
            refuse("level_layout has no open slot; write null for one")
        }
        (None, Some(layout)) => deck.look_up_in("level_layout", layout).map(Frame::Layout),
        (None, None) => {
            let starters = request.starter_cards.as_ref().map_or(0, Vec::len);
            let width = request
                .cards
                .as_ref()
                .map_or(USUAL_ROW.max(starters), Vec::len);
            Ok(Frame::Size(LevelSize::row(width)))
        }
    }
}
