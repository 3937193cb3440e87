package lab4;

public class TestCircularList {
    public static void main(String[] args) {
        int[] values = new int[3];
        System.out.println(new CircularList<Integer>() + " " + values.length);
    }
}
