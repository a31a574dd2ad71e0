#include <ctype.h>
#include <stdlib.h>
#include "five.h"

int count_even(const int a[], int n)
{
	int count = 0;
	for (int i = 0; i < n; i++)
		count += a[i] % 2 == 0;
	return count;
}

void shout(char *s)
{
	for (; *s; s++)
		*s = toupper(*s);
}

int gcd(int a, int b) { return b ? gcd(b, a % b) : a; }

struct node *drop_last(struct node *head)
{
	if (head && head->next) {
		head->next = drop_last(head->next);
		return head;
	}
	free(head);
	return NULL;
}

int height(const struct tree *root)
{
	if (!root)
		return 0;
	int left = height(root->left), right = height(root->right);
	return 1 + (left > right ? left : right);
}
