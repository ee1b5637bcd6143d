#[test]
fn the_script_reference_is_the_one_in_the_code() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../docs/scripts.md");
    let reference = magesoul_world::script_reference();
    let page = std::fs::read_to_string(path).unwrap();
    let (written, tables) = page.split_at(page.find("## Hooks").unwrap());
    if std::env::var_os("UPDATE_DOCS").is_some() {
        std::fs::write(path, format!("{written}{reference}")).unwrap();
    }
    assert!(tables == reference, "docs/scripts.md is out of date; UPDATE_DOCS=1 rewrites its tables");
}
