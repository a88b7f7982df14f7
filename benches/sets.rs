//! The operators of node sets beside those of `HashSet`, each making a new set from two of 3,000 ids.
#![expect(clippy::print_stdout, reason = "the table is the result")]

mod side_by_side;

use std::collections::HashSet;
use std::hint::black_box;

use rand::SeedableRng;
use rand::seq::index::sample;
use rand_pcg::Pcg64;
use side_by_side::{compare, heading, row};
use throng::{NodeId, NodeSet};

const NODES: usize = 10_000;
const MEMBERS: usize = 3_000;
const ROUNDS: u32 = 2_000;

fn sets<Set: FromIterator<NodeId>>() -> [Set; 2] {
    let members = |seed| sample(&mut Pcg64::seed_from_u64(seed), NODES, MEMBERS).into_iter();
    [1, 2].map(|seed| members(seed).map(|id| NodeId(id as u32)).collect())
}

type Operator<Set> = fn(&Set, &Set) -> Set;

fn compare_operator(name: &str, ours: Operator<NodeSet>, hashed: Operator<HashSet<NodeId>>) {
    let ([a, b], [hashed_a, hashed_b]) = (sets(), sets());
    assert_eq!(ours(&a, &b), hashed(&hashed_a, &hashed_b).into_iter().collect());
    let times =
        compare(&[()], ROUNDS, |()| ours(black_box(&a), &b), |()| hashed(black_box(&hashed_a), &hashed_b));
    println!("{}", row(name, times));
}

fn main() {
    println!("{}", heading("3,000 of 10,000 ids", "NodeSet", "HashSet"));
    compare_operator("union", |a, b| a + b, |a, b| a | b);
    compare_operator("difference", |a, b| a - b, |a, b| a - b);
    compare_operator("intersection", |a, b| a * b, |a, b| a & b);
    compare_operator("symmetric difference", |a, b| a ^ b, |a, b| a ^ b);
}
