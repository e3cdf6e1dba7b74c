//! What a world tells of itself in numbers and words: metrics, charts, and events for its journal.

mod charts;
mod journal;
mod metric;
mod turnover;

pub use charts::{Chart, ChartForm, ChartSpecs, Curve, GeneValues, Milestone};
pub use journal::{JournalEvent, JournalEvents, Topic};
pub use metric::{Metric, Number, Pooling};
pub use turnover::Turnover;
