use foeman_playtest::read_queries;
use foeman_text::{Error, Source};

fn read(text: &str) -> Result<Vec<[f64; 4]>, Error> {
    let queries = read_queries(&Source::new("queries.csv", text))?;
    Ok(queries.iter().map(|q| [q.from.x, q.from.z, q.to.x, q.to.z]).collect())
}

#[test]
fn a_sheet_reads_the_same_however_it_was_saved() {
    for text in [
        "from_x,from_z,to_x,to_z\n1.5,-2,1234.5,4",
        "sep=;\nfrom_x;from_z;to_x;to_z\n1,5;-2;1.234,5;4\n",
        "From X\tFrom Z\tTo X (m)\tTo Z\n1.5\t−2\t1 234.5\t4\n",
        "Paths to try,,,\n\nto_z, note, fromX, fromZ, toX,\n,,,,\n# first\n4,\"a,\nb\",1.5,-2,1234.5,\n",
        "\"from_x\",\"from_z\",\"to_x\",\"to_z\"\n\"1,5\",\"-2\",\"1234,5\",\"4\"\nfrom_x,from_z,to_x,to_z",
        "from_x,from_z,to_x,to_z\n1.5,-2.,\"1,234.5\",4e0",
    ] {
        assert_eq!(read(text), Ok(vec![[1.5, -2.0, 1234.5, 4.0]]), "{text}");
    }
}

#[test]
fn a_mark_that_could_be_either_is_settled_by_the_rest_of_the_file_or_refused() {
    let first = |row: &str| read(&format!("from_x;from_z;to_x;to_z\n{row}")).map(|rows| rows[0][0]);
    assert_eq!(first("1,234;0,5;0;0"), Ok(1.234));
    assert_eq!(first("1,234;0.5;0;0"), Ok(1234.0));
    assert_eq!(first("1.234;0,5;0;0"), Ok(1234.0));
    assert_eq!(first("1.234;0;0;0"), Ok(1.234));
    assert_eq!(first("1,234;0;0;0").unwrap_err().text(), Some("1,234"));
}

#[test]
fn heights_are_kept_where_they_are_given() {
    let text = "from_x,from_y,from_z,to_x,to_y,to_z\n1,2,3,4,,6";
    let query = read_queries(&Source::new("a", text)).unwrap()[0];
    assert_eq!((query.from.y, query.from.z, query.to.y), (Some(2.0), 3.0, None));
}

#[test]
fn a_bad_row_is_refused_at_its_line() {
    for row in ["1,2,3", "1,2,x,4", "1,2,nan,4", "1,2,1e30,4", "1,5,2,3,4", "1,2,3,\"4\n5,6,7,8"] {
        let error = read(&format!("from_x,from_z,to_x,to_z\n0,0,0,0\n\n{row}\n")).unwrap_err();
        assert_eq!(error.line(), Some(4), "{error}");
    }
}

#[test]
fn a_bad_header_is_told_what_it_lacks() {
    assert!(read("from_x,from_y,to_x,to_y\n").unwrap_err().message().contains("`from_z`"));
    assert!(read("from_x,from_z,to_x,to_z,to_z\n").unwrap_err().message().contains("twice"));
    assert!(read("1,2,3,4\n").unwrap_err().message().contains("no header"));
}
