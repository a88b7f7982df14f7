//! Dijkstra's search (1959) and A* (Hart, Nilsson and Raphael 1968), which differ only in their estimate.

use super::Outcome;
use super::frontier::Frontier;
use super::scratch::Tree;
use super::steps::{Step, Steps};
use crate::map::NodeId;

/// Expands the node whose cost plus `estimate` is lowest, until that is the goal.
#[inline(never)]
pub(super) fn best_first<F: Frontier>(
    steps: &impl Steps,
    estimate: impl Fn(NodeId) -> f64,
    frontier: &mut F,
    tree: &mut Tree<'_>,
) -> Outcome {
    let (labels, goal) = (tree.labels, tree.goal);
    frontier.push(Step::onto(tree.start), estimate(tree.start));
    // Once the goal has left an inexact frontier, the nodes it overtook may still lead to it more cheaply.
    let mut arrived = false;
    while let Some(last) = if arrived { frontier.pop_rival() } else { frontier.pop() } {
        let Step { to: node, cost, .. } = last;
        if !labels.is_current(node, cost) {
            continue;
        }
        if node == goal || arrived && cost + estimate(node) >= labels.cost(goal) {
            arrived = true;
            tree.skipped.push(node);
            continue;
        }
        if !tree.may_expand(node) {
            return Outcome::OutOfBudget;
        }
        if F::EXACT {
            labels.close(node);
        }
        steps.each(
            last,
            #[inline(always)]
            |to, cost| labels.improves(to, cost),
            #[inline(always)]
            |step| {
                labels.record(step);
                frontier.push(step, estimate(step.to));
            },
        );
    }
    if arrived { Outcome::Found } else { Outcome::NoPath }
}
