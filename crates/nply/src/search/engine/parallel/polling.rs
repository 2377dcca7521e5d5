//! Polling: counting nodes, and checking now and then whether the search must stop.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::time::Duration;

use crate::platform::Instant;
use crate::search::limits::Limits;

/// Why the recursion is unwinding without an answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Halt {
    /// A limit of the query is reached.
    Limit,
    /// The nodes allowed for this pass are used up.
    Pause,
    /// Another thread finished the pass.
    Finished,
    /// Another thread answered for a position on the way here.
    Overtaken,
    TooDeep,
}

/// What the threads of one search look at to know whether to go on.
pub(crate) struct Control {
    pub(crate) limits: Limits,
    nodes: AtomicU64,
    pause_at: AtomicU64,
    pass_finished: AtomicBool,
}

impl Control {
    pub(crate) fn new(limits: Limits) -> Control {
        let (nodes, pause_at) = (AtomicU64::new(0), AtomicU64::new(u64::MAX));
        Control { limits, nodes, pause_at, pass_finished: AtomicBool::new(false) }
    }

    /// The nodes that all threads have reported.
    pub(crate) fn nodes(&self) -> u64 {
        self.nodes.load(Relaxed)
    }

    /// The same, down to the last count at which one thread checks however quick it is. So a search that goes by it repeats.
    pub(crate) fn steady_nodes(&self) -> u64 {
        let nodes = self.nodes();
        nodes - nodes % steady_stride(nodes)
    }

    /// Counts work that no [`NodeCounter`] sees.
    pub(crate) fn add_nodes(&self, nodes: u64) {
        self.nodes.fetch_add(nodes, Relaxed);
    }

    /// Starts a pass that pauses once the search has visited `pause_at` nodes in all.
    pub(crate) fn begin_pass(&self, pause_at: u64) {
        self.pause_at.store(pause_at, Relaxed);
        self.pass_finished.store(false, Relaxed);
    }

    pub(crate) fn finish_pass(&self) {
        self.pass_finished.store(true, Relaxed);
    }
}

/// The most nodes between two looks at the clock.
const LONGEST_STRIDE: u64 = 512;
/// The time between two looks that the stride adapts to, so that a slow game is looked at often.
const GLANCE: Duration = Duration::from_micros(250);

/// A check falls on every multiple of this.
fn steady_stride(nodes: u64) -> u64 {
    1 << nodes.clamp(1, LONGEST_STRIDE).ilog2()
}

/// One thread's count of nodes, and of when to check the limits next.
pub(crate) struct NodeCounter {
    pub(crate) nodes: u64,
    next_check: u64,
    reported: u64,
    stride: u64,
    last_check: Instant,
}

impl NodeCounter {
    pub(crate) fn new(control: &Control) -> NodeCounter {
        NodeCounter { nodes: 0, next_check: 0, reported: 0, stride: 1, last_check: control.limits.started }
    }

    /// Forgets how quick nodes have been: those of another kind of pass may be far slower.
    pub(crate) fn begin_pass(&mut self) {
        self.stride = 1;
    }

    /// Counts a node, and says whether a check is due.
    #[inline(always)]
    pub(crate) fn tick(&mut self) -> bool {
        self.nodes += 1;
        self.nodes >= self.next_check
    }

    /// Adds this thread's new nodes to the shared count and returns it. The next node will check the limits.
    pub(crate) fn report(&mut self, control: &Control) -> u64 {
        let new = self.nodes - std::mem::replace(&mut self.reported, self.nodes);
        self.next_check = 0;
        control.nodes.fetch_add(new, Relaxed) + new
    }

    pub(crate) fn check(&mut self, control: &Control) -> Result<(), Halt> {
        let total = self.report(control);
        let now = Instant::now();
        let is_quick = now - std::mem::replace(&mut self.last_check, now) < GLANCE;
        self.stride = if is_quick { (2 * self.stride).min(LONGEST_STRIDE) } else { self.stride.div_ceil(8) };
        let pause_at = control.pause_at.load(Relaxed);
        if control.limits.are_reached_at(total, || now) {
            Err(Halt::Limit)
        } else if total >= pause_at {
            Err(Halt::Pause)
        } else if control.pass_finished.load(Relaxed) {
            Err(Halt::Finished)
        } else {
            // Landing exactly on steady counts and node limits keeps the clock from changing the result.
            let next = (total + 1).next_multiple_of(steady_stride(total)).min(control.limits.max_nodes).min(pause_at);
            self.next_check = self.nodes + self.stride.min(next - total);
            Ok(())
        }
    }
}
