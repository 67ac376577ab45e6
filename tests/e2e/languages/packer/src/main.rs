extern "C" {
    fn caught() -> i32;
}

fn main() {
    let sum = unsafe { libz_sys::crc32(0, b"123456789".as_ptr(), 9) };
    let number = twice::twice!(unsafe { caught() });
    println!("{sum:x} {}", itoa::Buffer::new().format(number));
}

#[test]
fn catches() {
    cfg_if::cfg_if! { if #[cfg(unix)] { assert_eq!(unsafe { caught() }, 7) } }
}
