//! The operators of node sets beside those of `HashSet`, each making a new set from two of 3,000 ids.

use std::collections::HashSet;
use std::hint::black_box;

use criterion::Criterion;
use rand::SeedableRng;
use rand::seq::index::sample;
use rand_pcg::Pcg64;
use throng::{NodeId, NodeSet};

const NODES: usize = 10_000;
const MEMBERS: usize = 3_000;

fn sets<Set: FromIterator<NodeId>>() -> [Set; 2] {
    let members = |seed| sample(&mut Pcg64::seed_from_u64(seed), NODES, MEMBERS).into_iter();
    [1, 2].map(|seed| members(seed).map(|id| NodeId(id as u32)).collect())
}

type Operator<Set> = fn(&Set, &Set) -> Set;

fn operators(criterion: &mut Criterion) {
    let pairs: [(&str, Operator<NodeSet>, Operator<HashSet<NodeId>>); 4] = [
        ("union", |a, b| a + b, |a, b| a | b),
        ("difference", |a, b| a - b, |a, b| a - b),
        ("intersection", |a, b| a * b, |a, b| a & b),
        ("symmetric difference", |a, b| a ^ b, |a, b| a ^ b),
    ];
    let ([a, b], [hashed_a, hashed_b]) = (sets(), sets());
    for (name, ours, hashed) in pairs {
        assert_eq!(ours(&a, &b), hashed(&hashed_a, &hashed_b).into_iter().collect());
        let mut group = criterion.benchmark_group(name);
        group.bench_function("NodeSet", |bencher| bencher.iter(|| ours(black_box(&a), &b)));
        group.bench_function("HashSet", |bencher| bencher.iter(|| hashed(black_box(&hashed_a), &hashed_b)));
    }
}

fn main() {
    operators(&mut Criterion::default().configure_from_args());
}
