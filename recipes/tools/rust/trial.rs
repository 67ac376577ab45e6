// Uses what an old system or CPU is likeliest to lack: threads and their destructors, unwinding, the clock,
// random numbers, files and wide arithmetic.
use std::{cell::RefCell, collections::HashMap, fs, hint::black_box, panic, sync::Mutex, thread, time::Instant};

static DROPPED: Mutex<u32> = Mutex::new(0);

struct Counted;

impl Drop for Counted {
    fn drop(&mut self) {
        *DROPPED.lock().unwrap() += 1;
    }
}

thread_local!(static LOCAL: RefCell<Option<Counted>> = const { RefCell::new(None) });

fn main() {
    let start = Instant::now();
    panic::set_hook(Box::new(|_| {}));
    let thread = thread::spawn(|| {
        LOCAL.set(Some(Counted));
        let _on_stack = Counted;
        panic!();
    });
    let has_unwound = thread.join().is_err();
    let _ = panic::take_hook();
    assert!(has_unwound);
    assert_eq!(*DROPPED.lock().unwrap(), 2);

    let sizes = HashMap::from([("written", 3)]);
    fs::write("written", "abc").unwrap();
    assert_eq!(fs::metadata("written").unwrap().len(), sizes["written"]);
    assert_eq!(black_box(u128::MAX) / black_box(3 << 100), 89478485);
    assert_eq!(format!("{:.3}", black_box(2f64).powf(0.5)), "1.414");
    assert!(Instant::now() >= start);
    println!("ok");
}
