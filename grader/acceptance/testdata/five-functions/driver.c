#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include "five.h"

static struct tree *insert(struct tree *root, int key)
{
	if (!root) {
		root = calloc(1, sizeof *root);
		root->key = key;
	} else if (key < root->key) {
		root->left = insert(root->left, key);
	} else {
		root->right = insert(root->right, key);
	}
	return root;
}

int main(void)
{
	static struct node *head;
	static struct tree *root;
	char name[32], text[64];
	int a[64], n = 0;
	fgets(name, sizeof name, stdin);
	if (!strcmp(name, "shout\n")) {
		shout(fgets(text, sizeof text, stdin));
		printf("[%s]\n", text);
		return 0;
	}
	while (scanf("%d", &a[n]) == 1)
		n++;
	if (!strcmp(name, "count_even\n")) {
		printf("%d\n", count_even(a, n - 1));
	} else if (!strcmp(name, "gcd\n")) {
		printf("%d\n", gcd(a[0], a[1]));
	} else if (!strcmp(name, "height\n")) {
		for (int i = 0; i < n; i++)
			root = insert(root, a[i]);
		printf("%d\n", height(root));
	} else {
		while (n--) {
			struct node *added = malloc(sizeof *added);
			*added = (struct node){a[n], head};
			head = added;
		}
		head = drop_last(head);
		for (struct node *p = head; p; p = p->next)
			printf("%d -> ", p->value);
		puts("NULL");
	}
	return 0;
}
