/* refuse namespaces|both|listener COMMAND...
 *
 * Runs a command as on a machine that refuses user namespaces and, as Docker
 * does, turning off address randomisation; with "both", Landlock as well.
 * With "listener" it refuses nothing, but holds the one seccomp listener that a
 * process can have, as WSL2 does with mirrored networking. */
#define _GNU_SOURCE
#include <errno.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <sched.h>
#include <stddef.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <unistd.h>

#define LOAD(field) BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, field))
#define FAIL(error) BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ERRNO | error)
#define REFUSE(call, error) BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, call, 0, 1), FAIL(error)

static int hold_listener(char **command)
{
	struct sock_filter allow = BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW);
	struct sock_fprog program = {1, &allow};
	if (prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0))
		return 99;
	int listener = syscall(SYS_seccomp, SECCOMP_SET_MODE_FILTER, SECCOMP_FILTER_FLAG_NEW_LISTENER, &program);
	if (listener >= 0 && dup(listener) >= 0) /* the copy stays open across exec */
		execvp(command[0], command);
	return 99;
}

int main(int argc, char **argv)
{
	if (!strcmp(argv[1], "listener"))
		return hold_listener(argv + 2);
	enum { LANDLOCK_CREATE_RULESET = 444, CLONE3 = 435 };
	struct sock_filter code[] = {
		LOAD(nr),
		REFUSE(strcmp(argv[1], "both") ? CLONE3 : LANDLOCK_CREATE_RULESET, ENOSYS),
		REFUSE(CLONE3, ENOSYS),
		REFUSE(SYS_personality, EPERM),
		BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, SYS_clone, 0, 3),
		LOAD(args[0]),
		BPF_JUMP(BPF_JMP | BPF_JSET | BPF_K, CLONE_NEWUSER, 0, 1),
		FAIL(EPERM),
		BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW),
	};
	struct sock_fprog program = {sizeof code / sizeof *code, code};
	if (argc > 2 && !prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) && !prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &program))
		execvp(argv[2], argv + 2);
	return 99;
}
