struct node { int value; struct node *next; };
struct tree { int key; struct tree *left, *right; };

int count_even(const int a[], int n);
void shout(char *s);
int gcd(int a, int b);
struct node *drop_last(struct node *head);
int height(const struct tree *root);
