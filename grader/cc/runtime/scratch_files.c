/* Linked into programs that name tmpfile or tmpnam. The C library's own insist on
 * /tmp, where no program may write; these use the working directory. They are
 * weak, so a student's function of the same name wins. */
#include <stdio.h>

static char *next_name(char *name)
{
	static unsigned made;
	snprintf(name, L_tmpnam, ".scratch-%u", made++);
	return name;
}

__attribute__((weak)) char *tmpnam(char name[L_tmpnam])
{
	static char own[L_tmpnam];
	return next_name(name ? name : own);
}

__attribute__((weak)) FILE *tmpfile(void)
{
	char name[L_tmpnam];
	FILE *file = fopen(next_name(name), "w+b");
	remove(name);
	return file;
}
