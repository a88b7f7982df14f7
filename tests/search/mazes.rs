use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use throng::scenario::{Legend, Maze, Source, read_map};
use throng::{Grid, NodeId};

const SPACED: &str = "3 4\n@ . # .\n. + . .\n. . . X\n";
const COMMAS: &str = "3,4,,\n@,.,#,.\n.,=,.,.\n.,.,.,x\n";
const DRAWN: &str = "a # \n #  \n   b\n";
const MATRIX: &str = "0 0 1 0\n0 1 0 0\n0 0 0 0\n";

fn grid(rows: &str) -> Grid {
    Grid::from_rows(rows.split('/')).unwrap()
}

fn read(name: &str, content: impl AsRef<[u8]>) -> Maze {
    let source = Source::new(name, content).unwrap();
    Maze::read(&source).unwrap_or_else(|error| panic!("{error} in {:?}", source.text()))
}

#[track_caller]
fn assert_clean(text: &str) {
    let maze = read("MAZE.TXT", text);
    assert_eq!(maze.grid, grid("..@./.@../...."), "{text:?}");
    let has_markers = !text.contains('1');
    assert_eq!(maze.ends().ok(), has_markers.then_some((NodeId(0), NodeId(11))), "{text:?}");
}

fn each_line(text: &str, change: impl Fn(&str) -> String) -> String {
    text.lines().map(|line| change(line) + "\n").collect()
}

fn each_cell(text: &str, change: impl Fn(&str) -> String) -> String {
    each_line(text, |line| line.split(',').map(&change).collect::<Vec<_>>().join(","))
}

#[test]
fn every_format_survives_what_editors_do_to_any_text() {
    for clean in [SPACED, COMMAS, DRAWN, &format!("3 4\n{DRAWN}"), MATRIX, &format!("3 4\n{MATRIX}")] {
        let changed = [
            clean.to_owned(),
            format!("\u{feff}{clean}"),
            clean.replace('\n', "\r\n"),
            clean.trim_end().to_owned(),
            format!("\n \n{clean}\n\t\n\n"),
            format!("My maze, second try\n{clean}"),
            format!("Type of maze: small\n\n{clean}"),
            each_line(clean, |line| line.trim_end().to_owned()),
            clean.replace('#', "█").replace('+', "┼"),
            clean.replace(' ', "\u{a0}"),
        ];
        changed.iter().for_each(|text| assert_clean(text));
        let wide: Vec<u8> = format!("\u{feff}{clean}").encode_utf16().flat_map(u16::to_le_bytes).collect();
        assert_eq!(read("maze.csv", wide).grid, grid("..@./.@../...."));
    }
}

#[test]
fn tables_survive_what_spreadsheets_do() {
    let drawn_in_cells = "3,4,,\na,,#,\n,#,,\n,,,b\n";
    for clean in [COMMAS, &MATRIX.replace(' ', ","), drawn_in_cells] {
        let changed = [
            clean.replace(',', ";"),
            clean.replace(',', "\t"),
            format!("sep=;\n{}", clean.replace(',', ";")),
            each_cell(clean, |cell| format!("\"{cell}\"")),
            each_cell(clean, |cell| format!("  {cell} ")),
            each_cell(clean, |cell| format!(" \"{cell}\"")),
            each_line(clean, |line| format!("{line},,")),
            each_line(clean, |line| format!(",{line}")),
            format!("Level two,,,\n,,,\n{clean},,,\n,,,\n"),
        ];
        changed.iter().for_each(|text| assert_clean(text));
    }
    assert_clean(&COMMAS.replace('=', "'=").replace('#', "\",\"").replace("3,4", "3.0,4.0"));
    assert_clean(&COMMAS.replace('=', "\"\"\"\"").replace('#', "\""));
    assert_clean(&SPACED.replace('#', ",").replace('+', "a"));
    assert_clean(&each_line(SPACED, |line| format!("\t{}  ", line.replace(' ', "   "))));
    assert_clean(&SPACED[4..]);
    assert_clean(&COMMAS.replace("3,4,,\n", "3,4,,\nLevel 0,,,\n# Saved: 2024-05-06\n"));
    assert_clean(&each_line(DRAWN, |line| format!("\"{line}\",,")));
}

#[test]
fn a_matrix_may_be_packed_or_printed_by_a_program() {
    assert_clean(&MATRIX.replace(' ', ""));
    assert_clean(&MATRIX.replace('0', "0.000e+00").replace('1', "1.0"));
    assert_clean(&MATRIX.replace('1', "1E+00"));
    assert_clean("[[0, 0, 1, 0],\n [0, 1, 0, 0],\n [0, 0, 0, 0]]");
    assert_clean("[\n  [0,0,1,0],\n  [0,1,0,0],\n  [0,0,0,0]\n]\n");
    assert_eq!(read("m", "1 1\n0 1").grid, grid("@@/.@"));
}

#[test]
fn the_stripped_spaces_of_a_drawing_come_back() {
    let cases = [
        ("a#\n\n#  b", ".@../..../@..."),
        ("4 3\n\na#b\n\n\n\n", ".../.@./.../..."),
        ("2 3\n\na#b\n   \n", ".@./..."),
        ("2 3\n\n\na#b\n###\n", ".@./@@@"),
        ("   \na#b\n\n", ".../.@."),
        ("  1 4\n  a#b      \n", ".@.."),
        ("+-+-+\n|a b|\n└───┘", "@@@@@/@...@/@@@@@"),
        ("# # #\na   b", "@.@.@/....."),
        ("a.#\n..b", "..@/..."),
    ];
    for (text, rows) in cases {
        assert_eq!(read("maze.txt", text).grid, grid(rows), "{text:?}");
    }
}

#[test]
fn a_fault_gets_its_line_column_and_cause() {
    let cases = [
        ("2 2\n@ .\nX @", "maze:3:2: a second start '@' in row 2, column 2; the first is in row 1, column 1"),
        ("title\nab\n b", "maze:3:2: a second goal 'b' in row 2, column 2; the first is in row 1, column 2"),
        ("1 2\n. X", "maze:2: the maze has no start: no row or column holds '@'"),
        ("a #", "maze:1: the maze has no goal: no row or column holds 'b'"),
        ("01", "maze:1: a matrix marks no start"),
        ("2 3\n@ . .\n. X", "maze:3:3: row 2 has 2 columns, and the header gives 3"),
        (
            "3 2\n@ . .\n. . X",
            "maze:2:3: row 1 has 3 columns, and the header gives 2; the header gives rows first",
        ),
        ("1 2\n@ X\n. .", "maze:3:1: row 2 is too many: the header gives 1 row"),
        ("3,2\n@,X\n.,.", "maze:1:1: the header gives 3 rows, and the maze has 2"),
        ("2 2\na#b\n##", "maze:2:3: row 1 has 3 columns, and the header gives 2"),
        ("3 3\na#b\n###\n", "maze:1:1: the header gives 3 rows, and the maze has 2"),
        ("2,3\n@,..,.\n.,.,X", "maze:2:2: a cell is one character, not \"..\""),
        ("2,3\n@,,.\n.,.,X", "maze:2:2: the cell in row 1, column 2 is empty"),
        ("a\u{1b}#b", "maze:1:2: the cell in row 1, column 2 is '\\u{1b}'"),
        ("0 1 0\n0 2 0", "maze:2:2: the cell in row 2, column 2 is '2': a matrix holds 0"),
        ("NaN,1,0\n0,0,0", "maze:1:1: a cell is one character, not \"NaN\""),
        ("@ . wall . .\n. . . . X", "maze:1:3: a cell is one character, not \"wall\""),
        ("..@.\n...X", "maze:1:3: this could be either of two formats"),
        ("2 4\n..@.\n...X", "maze:2:3: this could be either of two formats"),
        ("99999999999 4\n@ X", "maze:1:1: a maze has 1 to 8192 rows, not \"99999999999\""),
        ("8192 8192\nab", "maze:1:1: the header gives 8192 rows, and the maze has 1"),
        ("3 -4\n@ X", "maze:1:3: a maze has 1 to 8192 columns"),
        ("3 4\n", "maze:1: the file ends before any row"),
        (" \n", "maze: the file is empty"),
        (&format!("a{}b", "\n".repeat(9000)), "maze:9001:1: a maze has at most 8192 rows and columns"),
    ];
    for (text, expected) in cases {
        let message = text.parse::<Maze>().and_then(|maze| maze.ends()).unwrap_err().to_string();
        assert!(message.starts_with(expected), "{message}");
    }
}

#[test]
fn a_legend_chooses_walls_and_floor_and_leaves_the_rest_as_markers() {
    let with = |text: &str, legend: Legend| Maze::read_with(&Source::new("maze", text).unwrap(), &legend);
    for text in ["WooK\nKWab", "W o o K\nK W a b", "2,4\nW,o,o,K\nK,W,a,b"] {
        let maze = with(text, Legend::new("W", "o")).unwrap();
        assert_eq!((&maze.grid, maze.ends()), (&grid("@.../.@.."), Ok((NodeId(6), NodeId(7)))));
        assert!(maze.find('K').eq([NodeId(3), NodeId(4)]) && maze.find('?').next().is_none());
    }
    assert_eq!(with(",@,\n@, ", Legend::new("@", ", ")).unwrap().grid, grid(".@./@.."));
    assert!(with("#", Legend::new("#", "#")).unwrap_err().cause().contains("legend"));
}

#[test]
fn a_maze_is_a_map_with_or_without_its_markers() {
    for text in [SPACED, &SPACED.replace(['@', 'X'], "."), &DRAWN.replace(['a', 'b'], " "), MATRIX] {
        assert_eq!(
            read_map(&Source::new("level.map", text).unwrap()),
            Ok(grid("..@./.@../....")),
            "{text:?}"
        );
    }
    assert_eq!(read("m", "3 1\n@\n#\nX").grid, grid("./@/."));
    assert_eq!(read("m", "type octile\nheight 1\nwidth 2\nmap\n.@").grid, grid(".@"));
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 20_000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default()
    })]

    #[test]
    fn any_text_gives_a_maze_with_open_ends_or_an_error(
        pieces in prop::collection::vec(prop::sample::select(&[
            "2 3\n", "2,2", "\n", "\n", " ", " ", ",", ";", "\t", "\"", ".", "#", "@", "X", "a", "b", "0", "1", "[", "]",
            "─", "\u{2003}", "\u{85}", "\u{fe0f}", "'", "word",
        ]), 0..14),
    ) {
        if let Ok(maze) = pieces.concat().parse::<Maze>() {
            for end in [maze.start(), maze.goal()].into_iter().flatten() {
                prop_assert!(maze.grid.cell(end).unwrap().open);
            }
        }
    }
}
