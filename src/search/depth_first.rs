//! Depth-first search, on a stack of its own so that no path is too long.

use super::Outcome;
use super::scratch::Tree;
use super::steps::{Step, Steps};

/// Takes the step that was seen last, until one ends on the goal.
pub(super) fn depth_first(steps: &impl Steps, stack: &mut Vec<Step>, tree: &mut Tree<'_>) -> Outcome {
    let labels = tree.labels;
    stack.push(Step::onto(tree.start));
    while let Some(step) = stack.pop() {
        if labels.is_closed(step.to) {
            continue;
        }
        labels.record(step);
        labels.close(step.to);
        if step.to == tree.goal {
            return Outcome::Found;
        }
        if !tree.may_expand(step.to) {
            return Outcome::OutOfBudget;
        }
        steps.each(step, |to, _| !labels.is_closed(to), |next| stack.push(next));
    }
    Outcome::NoPath
}
