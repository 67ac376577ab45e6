#include <fcntl.h>
#include <malloc.h>

#include <csignal>
#include <cstdio>

#include "base/error.hpp"
#include "base/interrupt.hpp"
#include "base/progress.hpp"
#include "cli/command.hpp"
#include "execute/worker.hpp"

int main(int argc, char** argv) {
  using namespace rootsmith;
  // Without this, each thread's heap keeps the largest buffers that it ever held.
  ::mallopt(M_MMAP_THRESHOLD, 1 << 20);
  // A file opened later would otherwise take the place of a closed stream, and get its text.
  for (int stream = 0; stream <= 2; ++stream) {
    if (::fcntl(stream, F_GETFD) < 0) ::open("/dev/null", O_RDWR);
  }
  catch_interrupts();
  // A write beyond the file size limit then fails with an error. A handler, unlike SIG_IGN, is not inherited
  // by other programs.
  std::signal(SIGXFSZ, [](int) {});
  try {
    if (argc == 2 && argv[1] == std::string_view("--as-worker")) return execute::serve_as_worker();
    const int status = cli::run_command_line(argc, argv);
    // A report that was cut short must not pass for a whole one.
    if (std::fflush(stdout) != 0 || std::ferror(stdout) != 0)
      throw_system_error("writing the standard output");
    return status;
  } catch (const Interrupted&) {
    progress::note("interrupted; finished steps are kept");
    return 130;
  } catch (const UsageError& error) {
    // No prefix: editors jump to a line that begins FILE:LINE:.
    progress::note(describe(error));
    return 2;
  } catch (const std::exception& error) {
    progress::report_error(describe(error));
    return 1;
  }
}
